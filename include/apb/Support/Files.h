// Reading and writing whole files, byte for byte.

#ifndef APB_SUPPORT_FILES_H
#define APB_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace apb {

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Writes \p Contents to \p Path, or to standard output for "-". A regular
/// file is replaced atomically and keeps its mode; a symbolic link is followed.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

/// Visits the files and folders under \p Folder, each with its path and its
/// name from there. It enters a folder unless \p Visit returns false, and
/// follows no symbolic link.
llvm::Error walkFolder(
    llvm::StringRef Folder,
    llvm::function_ref<bool(llvm::StringRef Path, llvm::StringRef Name)> Visit);

} // namespace apb

#endif
