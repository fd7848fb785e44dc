// Small operations on paths, and on the compiler flags that hold them.

#ifndef APB_LIB_EVAL_PATHS_H
#define APB_LIB_EVAL_PATHS_H

#include "apb/Eval/Collection.h"
#include "apb/Support/Scratch.h"

namespace apb::eval {

std::string joinPath(llvm::StringRef Folder, llvm::StringRef Name);

/// \p Path as seen from \p Folder, by default the working folder.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Folder = "");

/// The absolute path of a folder that must exist.
llvm::Expected<std::string> existingFolder(llvm::StringRef Path);

/// Makes the folders above \p Path too.
llvm::Error writeFileAndFolders(llvm::StringRef Path, llvm::StringRef Contents);

bool isCXXSource(llvm::StringRef Path);

/// \p Flags with their paths made absolute, and each path a word of its own.
Words anchorFlags(const Words &Flags, llvm::StringRef Folder);

} // namespace apb::eval

#endif
