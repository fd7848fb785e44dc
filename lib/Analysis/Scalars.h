// The roles of the scalar variables that a loop shares with its function.

#ifndef APB_LIB_ANALYSIS_SCALARS_H
#define APB_LIB_ANALYSIS_SCALARS_H

#include "Accesses.h"

namespace apb {

/// A store of a byte could change a shared pointer, which a compiler would then
/// read again and again. So such a loop gets copies of its pointers.
void copyPointers(Nest &Model, const Accesses &All);

/// Fills in the model's LoopFacts::Scalars, or reports obstacles. \p Exit is
/// where the original function goes on after the loop.
void classifyScalars(Nest &Model, const Accesses &All,
                     const llvm::BasicBlock &Exit, bool FPReassociate);

} // namespace apb

#endif
