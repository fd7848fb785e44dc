// What the functions of the C library do.

#ifndef APB_LIB_ANALYSIS_LIBRARY_H
#define APB_LIB_ANALYSIS_LIBRARY_H

#include "llvm/IR/InstrTypes.h"

namespace apb {

/// Whether the result depends on the arguments alone, and errno is all that the
/// call can change.
bool isArithmeticCall(const llvm::CallBase &Call);
/// Whether the call is a note to the optimizer that does nothing.
bool isOptimizerNote(const llvm::CallBase &Call);
/// Whether \p V is a call of `malloc` or `calloc`.
bool isAllocation(const llvm::Value &V);
bool isFree(const llvm::Value &V);
/// Whether the call prints, and changes none of the program's own memory.
bool onlyPrints(const llvm::CallBase &Call);
/// Whether replaceLibraryCalls() knows the call.
bool hasKnownAccesses(const llvm::CallBase &Call);
/// Replaces calls such as `strlen` and `sincos` by their reads and writes.
void replaceLibraryCalls(llvm::Function &F);

/// The name of a function or global variable, as the source has it.
std::string sourceName(const llvm::Value &Global);

} // namespace apb

#endif
