// Temporary folders.

#ifndef APB_SUPPORT_SCRATCH_H
#define APB_SUPPORT_SCRATCH_H

#include "llvm/ADT/Twine.h"
#include <string>

namespace apb {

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
  std::string operator/(const llvm::Twine &Name) const {
    return (Path + "/" + Name).str();
  }

private:
  std::string Path;
};

} // namespace apb

#endif
