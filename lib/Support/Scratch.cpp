#include "apb/Support/Scratch.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

ScratchFolder::ScratchFolder(StringRef Parent) {
  SmallString<256> Made;
  if (!sys::fs::createUniqueDirectory(
          Parent.empty() ? "apb" : Parent.str() + "/work", Made) &&
      !sys::fs::make_absolute(Made))
    Path = Made.str();
}

ScratchFolder::~ScratchFolder() {
  if (!Path.empty())
    std::ignore = sys::fs::remove_directories(Path);
}

} // namespace apb
