// How many iterations a nest has: whether a compiler can count them, and how
// much work they are.

#ifndef APB_LIB_ANALYSIS_ITERATIONS_H
#define APB_LIB_ANALYSIS_ITERATIONS_H

#include "Accesses.h"

namespace apb {

/// OpenMP and OpenACC compute `(limit - first + step - 1) / step` in the
/// index's type, even where the original loop only compares.
struct Countability {
  Cond NonEmpty;
  /// That the count of a non-empty loop does not overflow.
  Cond Fits;
  /// Whether that of an empty loop may.
  bool MustNotBeEmpty = false;
};

/// Fails unless \p L is counted, with a count that the nest does not change.
std::optional<Countability> countability(const llvm::Loop &L, Nest &Model);

/// For a top loop that is counted.
Numbering numberIterations(Nest &Model);

/// About how often the body of \p L runs in all.
Work totalIterations(const llvm::Loop &L, Nest &Model);
/// And each time that it is reached.
Work iterationsOf(const llvm::Loop &L, Nest &Model);

/// In simple operations. Notes in \p Total whether \p I calls a library.
double costOf(const llvm::Instruction &I, Work &Total);

Work estimateWork(Nest &Model, const Accesses &All);
/// Work::Strided, for the iterations of \p L.
double stridedAccesses(const llvm::Loop &L, Nest &Model, const Accesses &All);
/// Only the scale and size, of one run of \p L.
Work workOf(const llvm::Loop &L, Nest &Model);

} // namespace apb

#endif
