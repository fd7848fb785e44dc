#include "CallCounts.h"
#include "Simplify.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace apb {

static bool isInCycle(const BasicBlock &Block) {
  for (auto Part = scc_begin(Block.getParent()); !Part.isAtEnd(); ++Part)
    if (is_contained(*Part, &Block))
      return Part.hasCycle();
  return false;
}

bool CallCounts::isCalledOnce(const Function &F) {
  // The entry is there while it is worked out, which ends any recursion.
  if (auto [Entry, IsNew] = Known.try_emplace(&F, false); !IsNew)
    return Entry->second;
  SmallVector<const CallBase *> Calls;
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      return false;
    if (!isScratch(*Call->getFunction()))
      Calls.push_back(Call);
  }
  bool Once = F.getName() == "main"
                  ? Calls.empty()
                  : Calls.size() == 1 &&
                        isCalledOnce(*Calls[0]->getFunction()) &&
                        !isInCycle(*Calls[0]->getParent());
  return Known[&F] = Once;
}

} // namespace apb
