// Reads the expressions of a snapshot as integer arithmetic, and proves things
// about them. Each name, element or call is an unknown, and so is any text that
// cannot be read. Sizes that are multiplied are taken not to be negative.

#ifndef APB_LIB_JUDGE_FORMULAS_H
#define APB_LIB_JUDGE_FORMULAS_H

#include "apb/Snapshot/Clauses.h"
#include "apb/Symbolic/Solver.h"
#include "llvm/ADT/StringMap.h"

namespace apb::judge {

class Formulas {
public:
  /// Each of \p Arguments stands for its parameter.
  explicit Formulas(llvm::ArrayRef<snapshot::Argument> Arguments = {});

  Expr number(llvm::StringRef Text);
  Cond test(llvm::StringRef Text);

  /// The one unknown with this name.
  const Symbol &unknown(llvm::StringRef Name);

  /// False only if \p C is shown to have no solution.
  bool mayHold(const Cond &C) const;
  bool proves(const Cond &Given, const Cond &Goal) const {
    return Goal.isValid() && !mayHold(Given & !Goal);
  }

private:
  class Parser;

  SymbolTable Symbols;
  llvm::StringMap<const Symbol *> Unknowns;
  llvm::StringMap<Expr> Bound;
  /// What ties the unknown of each `?:` to its operands.
  Cond Definitions;
};

/// Whether two expressions differ at most in their spaces.
bool isSameText(llvm::StringRef Left, llvm::StringRef Right);

/// The operands of the `&&` operators of \p Condition, however they are
/// grouped.
std::vector<llvm::StringRef> conjunctsOf(llvm::StringRef Condition);

} // namespace apb::judge

#endif
