// Stands in for a function that is too large to inline. The summary of
//
//   void scale(int n, double *x) { ... x[i] *= 2; ... }
//
// is a function of the same type that marks `x[0:n]` as read and written. It is
// inlined in the callee's place, so its ranges are in the caller's terms.

#ifndef APB_LIB_ANALYSIS_SUMMARIES_H
#define APB_LIB_ANALYSIS_SUMMARIES_H

#include "Callees.h"

namespace apb {

/// \p Body is that of \p Callee, prepared. Null if some write has no range
/// relative to an argument or a global.
ScratchFunction summarize(llvm::Function &Callee, llvm::Function &Body,
                          Callees &Calls);

/// For a function that writes nothing. \p Reads are the globals that it names,
/// and null if it reads through pointers.
ScratchFunction summarizeReader(llvm::Function &Callee,
                                llvm::ArrayRef<llvm::Value *> Reads);

} // namespace apb

#endif
