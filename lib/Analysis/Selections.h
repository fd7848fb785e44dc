// Recognizes variables that keep what one iteration gives them.
//
//   for (i = 0; i < n; i++)
//     if (a[i] < best) {
//       best = a[i];
//       where = i;      // goes with the minimum
//     }

#ifndef APB_LIB_ANALYSIS_SELECTIONS_H
#define APB_LIB_ANALYSIS_SELECTIONS_H

#include "IsolatedLoop.h"
#include "Reductions.h"

namespace apb {

/// The phis that may still hold what \p In had when the iteration began.
ValueSet oldValuesOf(const Input &In);

struct Selection {
  /// How a better value compares with the old one, in C.
  llvm::StringRef Operator;
  /// Where the variables are assigned. A thread runs it more often than the
  /// original does, because it has not seen the other threads' values.
  const llvm::BasicBlock *Update = nullptr;
  llvm::SmallVector<const Input *, 2> Companions;
};

/// Takes \p Best for the minimum or maximum. Phis that are not in \p Live are
/// ignored, and those in \p Used are computed with.
std::optional<Selection> matchSelection(const Input &Best,
                                        const IsolatedLoop &Code,
                                        const ValueSet &Used,
                                        const ValueSet &Live);

/// Matches `if (x > largest[k]) largest[k] = x;` and its kin.
std::optional<Reduction> matchExtremeUpdate(const llvm::LoadInst &Load,
                                            const llvm::StoreInst &Store,
                                            const SourceType &Type);

} // namespace apb

#endif
