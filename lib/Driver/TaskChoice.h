// Chooses between tasks and parallel loops, where code could have either.

#ifndef APB_LIB_DRIVER_TASKCHOICE_H
#define APB_LIB_DRIVER_TASKCHOICE_H

#include "apb/Tasks/Tasks.h"

namespace apb {

/// Keeps those of \p Tasks that are better than \p Loops, or that say why there
/// are none. The loops that they take in get an obstacle; returns whether any
/// do.
bool chooseTasks(std::vector<TaskPlan> &Tasks, llvm::ArrayRef<LoopPlan> Loops,
                 LoopTable &Table);

} // namespace apb

#endif
