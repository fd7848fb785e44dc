// Symbolic ranges: removing the loop counters from expressions and conditions.
//
//   for (i = 0; i < n; i++)
//     for (j = 0; j < i; j++)
//       a[64 * j + i] = 0;
//
// The largest subscript is `65*n - 129`, and there is one when `n > 1`.

#ifndef APB_SYMBOLIC_BOUNDS_H
#define APB_SYMBOLIC_BOUNDS_H

#include "apb/Symbolic/Solver.h"

namespace apb {

/// A limit for a part of a domain.
struct Bound {
  Expr Value;
  /// Holds whenever that part is not empty.
  Cond Covers;
  /// Where this holds, some point has the value. False if none is known to.
  Cond AttainedIf;
};

/// An upper limit of an expression: the largest of Bounds.
struct Maximum {
  std::vector<Bound> Bounds;
  /// Signs of symbolic strides that could not be proved, and are relied on.
  Cond Assumed;

  /// Takes in \p Other, and keeps only bounds that may be the largest where
  /// \p Given holds.
  void merge(const Maximum &Other, Solver &Prover, const Cond &Given = {});
  /// The largest bound, and the negation of that, for a maximum of `-E`.
  Expr value() const;
  Expr negatedValue() const;
};

/// Limits \p E over the values of the varying symbols that satisfy \p Domain.
/// Fails if there is no limit, or none that can be expressed.
std::optional<Maximum> maximize(const Expr &E, const Cond &Domain,
                                Solver &Prover);

/// A condition without varying symbols that holds wherever some values of them
/// satisfy \p C, and perhaps elsewhere. \p Exact tells if nowhere else.
Cond projectOut(const Cond &C, Solver &Prover, bool *Exact = nullptr);

} // namespace apb

#endif
