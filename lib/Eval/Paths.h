// Small operations on paths, and on the compiler flags that hold them.

#ifndef APB_LIB_EVAL_PATHS_H
#define APB_LIB_EVAL_PATHS_H

#include "apb/Eval/Collection.h"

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

/// A folder for temporary files, which is removed with all that it holds.
class ScratchFolder {
public:
  /// Makes it in \p Parent, by default the system's folder for such files.
  explicit ScratchFolder(llvm::StringRef Parent = "");
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  /// Empty if it could not be made; then no child starts in it.
  const std::string &path() const { return Path; }

private:
  std::string Path;
};

} // namespace apb::eval

#endif
