// When a recursive call has work enough for tasks. The size of a call is a
// quantity that the recursion brings down: by a factor, as in a sort, or by
// steps, as in a search.

#ifndef APB_LIB_TASKS_CUTOFF_H
#define APB_LIB_TASKS_CUTOFF_H

#include "Group.h"

namespace apb::tasks {

/// In calls, or iterations of a simple loop. Less does not pay for a task.
inline constexpr int64_t LeastWork = 30'000;

/// The test, or nothing if no argument shows the size.
std::optional<Cond> findCutOff(Walker &Code, llvm::ArrayRef<Group> Groups);

/// How many levels of calls make tasks enough for any machine.
unsigned levelsOfTasks(const Walker &Code, llvm::ArrayRef<Group> Groups);

/// The group that makes the most calls.
const Group &widest(const Walker &Code, llvm::ArrayRef<Group> Groups);

} // namespace apb::tasks

#endif
