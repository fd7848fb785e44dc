// Finds, for each call of a reference, the same call in a candidate that may
// have copied its function, added arguments, and moved it out of an expression.

#ifndef APB_LIB_JUDGE_CALLMATCHING_H
#define APB_LIB_JUDGE_CALLMATCHING_H

#include "apb/Snapshot/Snapshot.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace apb::judge {

class CallPairs {
public:
  CallPairs(const Snapshot &Reference, const Snapshot &Candidate);

  /// The other side's call; null if it has none.
  const snapshot::Call *partnerOf(const snapshot::Call *Call) const {
    return Partners.lookup(Call);
  }

  /// The call \p ID of the side and the function of \p Near; null if there is
  /// none.
  const snapshot::Call *find(const snapshot::Call &Near,
                             const snapshot::CallID &ID) const;

  /// The calls of the side and the function of \p Near.
  llvm::ArrayRef<const snapshot::Call *>
  siblingsOf(const snapshot::Call &Near) const {
    return *Siblings.at(&Near);
  }

private:
  using Calls = std::vector<const snapshot::Call *>;
  void pairAll(Calls Wanted, Calls Got);
  void pairInOrder(Calls Wanted, Calls Got);

  llvm::DenseMap<const snapshot::Call *, const snapshot::Call *> Partners;
  std::map<std::pair<const Snapshot *, llvm::StringRef>, Calls> ByFunction;
  llvm::DenseMap<const snapshot::Call *, const Calls *> Siblings;
};

} // namespace apb::judge

#endif
