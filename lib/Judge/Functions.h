// Gives one name to the functions that either side of a comparison has as
// copies of each other.

#ifndef APB_LIB_JUDGE_FUNCTIONS_H
#define APB_LIB_JUDGE_FUNCTIONS_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace apb::judge {

class FunctionNames {
public:
  FunctionNames(const Snapshot &Reference, const Snapshot &Candidate) {
    for (const Snapshot *Side : {&Reference, &Candidate})
      for (const snapshot::Copies &Each : Side->Copied)
        for (llvm::StringRef Other :
             {llvm::StringRef(Each.Sequential), llvm::StringRef(Each.Entry)})
          if (!Other.empty())
            Classes.unionSets(Each.Function, Other);
  }

  llvm::StringRef commonName(llvm::StringRef Function) const {
    return Classes.contains(Function) ? Classes.getLeaderValue(Function)
                                      : Function;
  }

private:
  llvm::EquivalenceClasses<llvm::StringRef> Classes;
};

} // namespace apb::judge

#endif
