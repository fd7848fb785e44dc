// `parallel`, `teams`, barriers, and the blocks that one thread of a team runs.

#ifndef APB_LIB_CHECK_RUNTIME_TEAMS_H
#define APB_LIB_CHECK_RUNTIME_TEAMS_H

#include "Executor.h"

namespace apb::check {

/// How many threads a region gets, unless the program says.
unsigned usualThreads();

/// Pauses the running task, so that its thread may run others, until \p Ready.
void pauseUntil(Executor::Pause How, const std::function<bool()> &Ready);

/// Starts a team of one, which runs on the running thread.
void beginAlone(Identity Who);
void endAlone();

/// Makes the executor of the program's first thread.
void beginProgram();

} // namespace apb::check

#endif
