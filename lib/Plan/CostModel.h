// When parallel execution pays, in the simple operations that Work counts.

#ifndef APB_LIB_PLAN_COSTMODEL_H
#define APB_LIB_PLAN_COSTMODEL_H

#include "apb/Plan/Plan.h"

namespace apb {

/// Holds when the loop has enough work for \p Kind of execution.
Cond worthRunning(const Work &Cost, Directive::Kind Kind, Frequency Reached);

/// Likewise for threads and one of \p Loads.
Cond worthRunningAny(llvm::ArrayRef<Work> Loads, Frequency Reached);

/// Likewise for a new order, which does \p PerTeam whenever its threads start.
Cond worthRestructuring(const Work &Total, const std::optional<Work> &PerTeam,
                        Frequency Reached);

/// Holds when the loop's work dwarfs that of its inspections and copies.
Cond worthPreparing(const LoopFacts &Facts, Directive::Kind Kind);

/// Whether a loop of so many iterations leaves \p Kind of hardware idle.
bool isTooNarrow(std::optional<int64_t> Iterations, Directive::Kind Kind);

/// The chunk size of a dynamic schedule, or 0 if iterations are alike.
unsigned dynamicChunk(const Work &Cost);

} // namespace apb

#endif
