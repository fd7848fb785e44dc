// Which file names are those of C and C++ sources.

#ifndef APB_SUPPORT_SOURCENAMES_H
#define APB_SUPPORT_SOURCENAMES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <array>

namespace apb {

inline constexpr std::array<llvm::StringLiteral, 6> SourceExtensions = {
    ".c", ".cc", ".cpp", ".cxx", ".c++", ".C"};

inline bool isSourceName(llvm::StringRef Path) {
  return llvm::is_contained(SourceExtensions, llvm::sys::path::extension(Path));
}

} // namespace apb

#endif
