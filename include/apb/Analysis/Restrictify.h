// `apb-restrictify`: gives a nest a second version, which runs if the ranges
// that it accesses are disjoint, and tells the optimizer so.
//
//   if (a[0:n*n] is apart from x[0:n] and from y[0:1])
//     the nest, with !alias.scope and !noalias on its loads and stores
//   else
//     the nest as it was

#ifndef APB_ANALYSIS_RESTRICTIFY_H
#define APB_ANALYSIS_RESTRICTIFY_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace apb {

class RestrictifyPass : public llvm::PassInfoMixin<RestrictifyPass> {
public:
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

/// Makes the pass part of the optimizing pipelines of \p Builder.
void addRestrictify(llvm::PassBuilder &Builder);

} // namespace apb

#endif
