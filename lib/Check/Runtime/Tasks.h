// Explicit tasks.
//
// A task starts as soon as its dependences allow: on an idle thread of its team
// if there is one, and else on its creator's, which waits. Either way nothing
// orders it before what its creator does next.

#ifndef APB_LIB_CHECK_RUNTIME_TASKS_H
#define APB_LIB_CHECK_RUNTIME_TASKS_H

#include "Executor.h"

namespace apb::check {

/// The start of what Clang lays out for a task.
struct TaskData {
  void *Shared;
  int (*Entry)(int, TaskData *);
  int Part;
  int (*Destroy)(int, TaskData *);
};

void beginTaskGroup();
void endTaskGroup();

} // namespace apb::check

#endif
