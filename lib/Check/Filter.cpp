#include "Passes.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace apb::check {

void filterAccesses(Module &M) {
  for (StringRef Name : {"__apb_read", "__apb_write"})
    for (CallBase *Call : callsOf(M, Name)) {
      const auto *Size = dyn_cast<ConstantInt>(Call->getArgOperand(1));
      // A region's own code is all but always watched.
      if (!Size || Size->getZExtValue() > FilterPage ||
          Call->getFunction()->getName().contains(".omp_outlined"))
        continue;
      IRBuilder<> At(Call);
      Value *Filter = At.CreateLoad(
          At.getPtrTy(), M.getOrInsertGlobal("__apb_filter", At.getPtrTy()));
      Value *Page = At.CreateUDiv(
          At.CreatePtrToInt(Call->getArgOperand(0), At.getInt64Ty()),
          At.getInt64(FilterPage));
      Value *Entry = At.CreateLoad(
          At.getInt8Ty(),
          At.CreatePtrAdd(Filter,
                          At.CreateURem(Page, At.getInt64(FilterSize))));
      Call->moveBefore(SplitBlockAndInsertIfThen(At.CreateIsNotNull(Entry),
                                                 Call, /*Unreachable=*/false)
                           ->getIterator());
    }
}

} // namespace apb::check
