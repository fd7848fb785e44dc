// Tasks for a nest of loops whose calls work on blocks, as in a tiled Cholesky.

#ifndef APB_LIB_TASKS_NEST_H
#define APB_LIB_TASKS_NEST_H

#include "Unit.h"

namespace apb::tasks {

/// Not set unless \p Loop has calls whose arguments change in it.
std::optional<TaskPlan>
planNest(Unit &Code, const clang::FunctionDecl &Function, const Stmt &Loop);

} // namespace apb::tasks

#endif
