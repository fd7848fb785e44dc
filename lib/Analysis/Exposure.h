// Whether pointers that the analysis cannot follow may reach an object.

#ifndef APB_LIB_ANALYSIS_EXPOSURE_H
#define APB_LIB_ANALYSIS_EXPOSURE_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class GlobalValue;
class Value;
} // namespace llvm

namespace apb {

class Exposure {
public:
  /// False only if the address of \p Global is never stored, passed, returned
  /// or converted, and other files cannot name it.
  bool isExposed(const llvm::GlobalValue &Global);

private:
  llvm::DenseMap<const llvm::Value *, bool> Globals;
};

/// Whether \p Object's address goes anywhere but into loads and stores.
bool addressEscapes(const llvm::Value &Object);

} // namespace apb

#endif
