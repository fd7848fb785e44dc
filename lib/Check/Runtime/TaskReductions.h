// Reductions over the tasks of a group. Each task has a copy of its own.

#ifndef APB_LIB_CHECK_RUNTIME_TASKREDUCTIONS_H
#define APB_LIB_CHECK_RUNTIME_TASKREDUCTIONS_H

#include "Executor.h"

namespace apb::check {

/// Adds up the copies of the running task, which is ending.
void finishReductions();
/// Adds what the group's tasks have come to, to the originals.
void combineReductions(Reductions &Ended);

} // namespace apb::check

#endif
