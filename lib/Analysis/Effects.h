// What a loop does besides reading and writing memory.

#ifndef APB_LIB_ANALYSIS_EFFECTS_H
#define APB_LIB_ANALYSIS_EFFECTS_H

#include "Nest.h"

namespace apb {

/// In bytes: the locals of a function that are not worth counting, and all that
/// an iteration may have. Threads get at least 2 MB of stack on Linux.
constexpr uint64_t SmallFrame = 16 << 10;
constexpr uint64_t StackLimit = 1 << 20;

/// Why \p I rules out running in parallel, without a look into its callee.
std::optional<Reason> ownObstacle(const llvm::Instruction &I,
                                  const Callees &Calls);

/// What keeps a nest from having a model at all.
std::optional<Reason> shapeObstacle(const IsolatedLoop &Code);

/// Reports the obstacles in \p Blocks, which may be the original function's.
void checkEffects(llvm::ArrayRef<llvm::BasicBlock *> Blocks, Callees &Calls,
                  LoopFacts &Facts);

/// Reports the obstacles that only the copy shows, such as calls that are left.
void checkEffects(const IsolatedLoop &Code, Callees &Calls, LoopFacts &Facts);

/// A condition under which the flag of the marker \p Check is always true.
Cond whenPasses(const llvm::Instruction &Check, Nest &Model);

/// Assumes that no check fails and that local arrays fit a thread's stack, or
/// reports that they may not.
void checkStops(Nest &Model);

/// The size of the allocas of \p F, if that is constant.
std::optional<uint64_t> localBytes(const llvm::Function &F);

} // namespace apb

#endif
