// A guard as instructions.

#ifndef APB_LIB_ANALYSIS_GUARDCODE_H
#define APB_LIB_ANALYSIS_GUARDCODE_H

#include "Separation.h"
#include "llvm/IR/IRBuilder.h"

namespace apb {

/// Evaluates the tests of \p Facts at \p At, and jumps to \p Failed at the
/// first that does not hold. Leaves \p At where all have passed.
void emitGuard(const Separation &Facts, llvm::IRBuilder<> &At,
               llvm::BasicBlock &Failed);

} // namespace apb

#endif
