// Whether a program calls a function just once. It is a guess, for the cost
// model: in the file that has `main`, other files are taken not to call it.

#ifndef APB_LIB_ANALYSIS_CALLCOUNTS_H
#define APB_LIB_ANALYSIS_CALLCOUNTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Function.h"

namespace apb {

class CallCounts {
public:
  bool isCalledOnce(const llvm::Function &F);

private:
  llvm::DenseMap<const llvm::Function *, bool> Known;
};

} // namespace apb

#endif
