// Recognizes a variable that a loop only folds values into.
//
//   for (i = 0; i < n; i++)
//     if (a[i] > largest)
//       largest = a[i];     // a "max" reduction

#ifndef APB_LIB_ANALYSIS_REDUCTIONS_H
#define APB_LIB_ANALYSIS_REDUCTIONS_H

#include "apb/Analysis/SourceModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace apb {

using ValueSet = llvm::SmallSetVector<const llvm::Value *, 16>;

struct Reduction {
  /// As in a clause.
  llvm::StringRef Operator;
  /// The values that hold a partial result.
  ValueSet Partial;
  /// Whether it has floating-point steps that may not be reordered.
  bool Ordered = false;
  /// Blocks that the loop skips once `&&` or `||` has its answer.
  llvm::SmallVector<const llvm::BasicBlock *> Skipped;
};

/// \p Head and \p Next are the variable's values at the start and the end of an
/// iteration. Phis that are not in \p LivePhis are ignored.
std::optional<Reduction> matchReduction(const llvm::PHINode &Head,
                                        const llvm::Value &Next,
                                        const SourceType &Type,
                                        const ValueSet &LivePhis,
                                        const llvm::DominatorTree &Dominators);

/// The same for one update of memory, such as `count[k] += 2`.
std::optional<Reduction> matchUpdate(const llvm::LoadInst &Load,
                                     const llvm::StoreInst &Store,
                                     const SourceType &Type,
                                     const llvm::DominatorTree &Dominators);

/// Whether \p A and \p B have one value, by their operations and by the stores
/// between them.
bool sameComputation(const llvm::Value *A, const llvm::Value *B,
                     unsigned Depth = 0);

} // namespace apb

#endif
