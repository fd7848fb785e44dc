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

} // namespace apb

#endif
