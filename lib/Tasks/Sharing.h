// Which of a recursive function's variables a task shares, and which it copies.

#ifndef APB_LIB_TASKS_SHARING_H
#define APB_LIB_TASKS_SHARING_H

#include "Footprint.h"
#include "Group.h"

namespace apb::tasks {

/// Fills in the clauses and the accesses of \p Own, which is within the
/// statement
/// \p Top of \p Within. Adds the updates of the sums that it has a part in.
std::optional<Reason> share(Walker &Code, const Footprint &Memory,
                            const Stmt &Top, Group &Within, Task &Own);

/// The local variables that \p Statements use, and do not declare.
llvm::SetVector<const VarDecl *>
outerVariables(const Unit &Code, llvm::ArrayRef<const Stmt *> Statements);

} // namespace apb::tasks

#endif
