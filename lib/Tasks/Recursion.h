// Tasks for the calls that a function makes of itself.

#ifndef APB_LIB_TASKS_RECURSION_H
#define APB_LIB_TASKS_RECURSION_H

#include "Unit.h"

namespace apb::tasks {

/// Not set unless the function may call itself twice.
std::optional<TaskPlan> planRecursion(Unit &Code, const Definition &Own);

} // namespace apb::tasks

#endif
