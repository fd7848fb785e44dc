// Variables that the tasks of a loop may update in any order.

#ifndef APB_LIB_TASKS_ACCUMULATORS_H
#define APB_LIB_TASKS_ACCUMULATORS_H

#include "Walker.h"

namespace apb::tasks {

struct Update {
  const Stmt *Statement = nullptr;
  const VarDecl *Variable = nullptr;
  /// `+`, `*`, `&`, `|` or `^`; or `<` and `>` for `if (v < best) best = v;`.
  char Operator = '+';
  /// Null for an increment or a decrement.
  const Syntax *Operand = nullptr;

  bool isAtomic() const { return Operator != '<' && Operator != '>'; }
};

/// All uses of \p Variable in \p Loop, if they are updates that commute; else
/// none. Those of a floating-point variable do so only roughly.
std::vector<Update> findUpdates(const Unit &Code, const Stmt &Loop,
                                const VarDecl &Variable);

/// The statements directly in \p S, without the parts of its header.
llvm::SmallVector<const Stmt *> statementsIn(const Stmt &S);

} // namespace apb::tasks

#endif
