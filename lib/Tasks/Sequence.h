// Tasks for heavy calls that follow each other.

#ifndef APB_LIB_TASKS_SEQUENCE_H
#define APB_LIB_TASKS_SEQUENCE_H

#include "Unit.h"

namespace apb::tasks {

/// A plan for each run of the statements of \p Block that gains; longer ones
/// first.
std::vector<TaskPlan> planSequences(Unit &Code,
                                    const clang::FunctionDecl &Function,
                                    llvm::ArrayRef<const Stmt *> Block);

} // namespace apb::tasks

#endif
