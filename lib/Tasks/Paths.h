// Which tests lead to a piece of code, read from the syntax alone.

#ifndef APB_LIB_TASKS_PATHS_H
#define APB_LIB_TASKS_PATHS_H

#include "Unit.h"

namespace apb::tasks {

struct Condition {
  const Syntax *Test = nullptr;
  bool Holds = true;

  bool operator==(const Condition &) const = default;
};

bool contains(const Stmt *Whole, const Stmt &Part);
/// Whether a jump may leave \p S, or come into it.
bool hasJump(const Stmt *S);

/// \p Target runs once if these hold, tested in order, and otherwise not at
/// all. Not set if loops or other jumps have a part in that.
std::optional<std::vector<Condition>>
conditionsFor(llvm::ArrayRef<const Stmt *> Statements, const Stmt &Target);

/// As operands of `&&`; not set if a macro hides one.
std::optional<std::vector<std::string>>
spell(const Unit &Code, llvm::ArrayRef<Condition> Conditions);

} // namespace apb::tasks

#endif
