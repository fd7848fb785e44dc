// For NDSeq: gives each value a companion, the event of the trace that it came
// from.

#ifndef APB_LIB_CHECK_FLOW_H
#define APB_LIB_CHECK_FLOW_H

#include "Uses.h"

namespace apb::check {

/// \p Own are the instructions that \p F had before it was instrumented, each
/// after those that dominate it.
void traceFlow(llvm::Function &F, llvm::ArrayRef<llvm::Instruction *> Own,
               llvm::ArrayRef<MemoryUse> Uses);

} // namespace apb::check

#endif
