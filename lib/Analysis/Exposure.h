// Whether pointers that the analysis cannot follow may reach an object.

#ifndef APB_LIB_ANALYSIS_EXPOSURE_H
#define APB_LIB_ANALYSIS_EXPOSURE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class GlobalValue;
class User;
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

/// Whether \p Test holds for some user of \p Object's address that is more than
/// an access or a comparison.
bool anyEscape(const llvm::Value &Object,
               llvm::function_ref<bool(const llvm::User &)> Test);

} // namespace apb

#endif
