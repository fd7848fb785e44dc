// The three functions that a recursive function becomes.

#ifndef APB_LIB_TASKS_RECURSIONTEXT_H
#define APB_LIB_TASKS_RECURSIONTEXT_H

#include "Group.h"
#include "TreeProbe.h"

namespace apb::tasks {

/// Why \p Own cannot be written that way, if it cannot.
std::optional<Reason> textObstacle(Unit &Code, const Definition &Own);

struct RecursionShape {
  llvm::ArrayRef<Group> Groups;
  /// What a call must pass to make tasks.
  std::vector<std::string> Tests;
  std::optional<TreeProbe> Probe;
  unsigned Levels = 0;
};

/// Sets the edits, the guard and the pragmas of \p Plan, or its obstacle.
void writeRecursion(const Walker &Code, TextRange Text,
                    const RecursionShape &Shape, TaskPlan &Plan);

} // namespace apb::tasks

#endif
