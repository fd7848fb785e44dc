// Proofs about conditions on integers. A product of symbols counts as one more
// unknown. Whenever the solver cannot tell, it answers "may hold" and "not
// proved".

#ifndef APB_SYMBOLIC_SOLVER_H
#define APB_SYMBOLIC_SOLVER_H

#include "apb/Symbolic/Symbol.h"

namespace apb {

class Solver {
public:
  /// In operations on the rows of linear systems.
  static constexpr int64_t DefaultBudget = 100'000;

  explicit Solver(Cond Known = {}, int64_t Budget = DefaultBudget)
      : Known(std::move(Known)), Budget(Budget) {}

  /// Makes \p Fact part of every later question.
  void learn(const Cond &Fact) { Known &= Fact; }
  const Cond &known() const { return Known; }

  /// Exact for linear conditions: isl settles what elimination leaves open.
  bool hasSolution(const Cond &C);
  /// Quicker, and true for a few conditions that only fractions satisfy.
  bool mayHold(const Cond &C);
  bool proves(const Cond &Given, const Cond &Goal);
  bool proves(const Cond &Goal) { return proves({}, Goal); }

  /// A shorter condition that agrees with \p C wherever \p Given holds.
  Cond simplify(const Cond &C, const Cond &Given = {});

  /// Whether some answer was "cannot tell" for want of budget.
  bool exhausted() const { return Budget <= 0; }
  int64_t budget() const { return Budget; }

private:
  class Search;

  Cond Known;
  int64_t Budget;
};

} // namespace apb

#endif
