// Recognizes loops that count, such as
//
//   for (int t = 0; t < steps; t++)
//
// What it finds is a guess, which the provers check.

#ifndef APB_LIB_PROVE_COUNTING_H
#define APB_LIB_PROVE_COUNTING_H

#include "Program.h"
#include "llvm/ADT/MapVector.h"

namespace apb::prove {

/// The variables to which each iteration adds the same amount.
llvm::MapVector<const Variable *, Term> findStrides(const Statement &Loop);

struct Counting {
  const Variable *Counter;
  /// The size of its stride.
  Term Stride;
  bool Rises;
  /// The loop goes on while this is positive. It falls by Stride.
  Term Distance;
  /// Whether nothing else is in the loop's condition.
  bool IsSoleTest;
};

std::optional<Counting> findCounting(const Statement &Loop);

} // namespace apb::prove

#endif
