// What a program must look up before a loop, because only its data shows it.
//
//   for (i = 0; i < n; i++)
//     y[i] = x[column[i]];
//
// reads x from the least `column[i]` to the largest. A sweep over i finds them.

#ifndef APB_ANALYSIS_INSPECTION_H
#define APB_ANALYSIS_INSPECTION_H

#include "apb/Symbolic/Cond.h"
#include <vector>

namespace apb {

/// Addresses or offsets `[Begin, End)` that the loop may access.
struct Span {
  /// Tests, each of which makes the later ones safe to evaluate.
  std::vector<Cond> When;
  Expr Begin, End;
  /// For Ranges: which of the hulls it belongs to.
  unsigned Hull = 0;
  /// For Footprint.
  bool Writes = false;
  /// Whether even its own iteration must not write it.
  bool Steers = false;
};

/// A loop that follows one of the user's, and reads only what that one reads.
struct Sweep {
  std::vector<Cond> When;
  const Symbol *Counter = nullptr;
  /// The counter goes from First toward End, which it does not reach.
  Expr First, End;
  int Direction = 1;
  std::vector<Span> Spans;
  std::vector<Sweep> Inner;
};

struct Inspection {
  enum class Kind : uint8_t {
    Ranges,   ///< Finds the hulls.
    Distinct, ///< Finds whether all spans, of one number each, differ.
    Footprint ///< Finds whether any iteration writes what another accesses.
  };
  /// The least Begin and the largest End of some spans. Without any, they are
  /// Empty and its negation.
  struct Hull {
    const Symbol *Low = nullptr, *High = nullptr;
    int64_t Empty = 0;
  };
  Kind Is = Kind::Ranges;
  /// It follows all tests whose symbols have a lower Symbol::Stage.
  unsigned Stage = 0;
  /// Goes into the names of its variables.
  unsigned Number = 0;
  Sweep Loops;
  std::vector<Hull> Hulls;
  /// For Footprint: the spans of objects that are known before the loop.
  std::vector<Span> Fixed;
  /// For Distinct and Footprint: 1 if the answer is good, else 0.
  const Symbol *Verdict = nullptr;
  /// What a guard must make safe to evaluate before it.
  std::vector<Expr> Inputs;
};

} // namespace apb

#endif
