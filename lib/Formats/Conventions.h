// What the readers of other tools' formats have in common.

#ifndef APB_LIB_FORMATS_CONVENTIONS_H
#define APB_LIB_FORMATS_CONVENTIONS_H

#include "llvm/ADT/StringRef.h"

namespace apb {

/// The parts of "ns::Grid<int>::fill<2>(int) const".
struct FunctionName {
  /// "ns::Grid<int>"
  llvm::StringRef Scope;
  /// "fill"
  llvm::StringRef Bare;
  /// "(int) const"
  llvm::StringRef Parameters;
};

FunctionName splitFunctionName(llvm::StringRef Name);

} // namespace apb

#endif
