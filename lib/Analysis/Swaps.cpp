#include "Swaps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

Swaps::Swaps(IsolatedLoop &Code) {
  // Such code could tell the buffers apart.
  if (any_of(instructions(*Code.F), [](const Instruction &I) {
        return isa<ICmpInst, PtrToIntInst>(I) &&
               I.getOperand(0)->getType()->isPointerTy();
      }))
    return;
  auto HolderOf = [&](const Value *V) -> const Input * {
    auto Found = find_if(Code.Inputs, [&](const Input &In) {
      return V && In.Next && In.Head == V && V->getType()->isPointerTy();
    });
    return Found == Code.Inputs.end() ? nullptr : &*Found;
  };
  for (const Input &First : Code.Inputs) {
    SmallVector<const Input *, 3> Ring;
    const Input *Next = ringOf(&First).empty() ? HolderOf(First.Head) : nullptr;
    for (; Next && !is_contained(Ring, Next); Next = HolderOf(Next->Next))
      Ring.push_back(Next);
    if (Next == &First && all_of(Ring, [&](const Input *In) {
          return !In->WrittenInInitializer &&
                 all_of(In->Stored, [&](const Value *V) {
                   return is_contained(Ring, HolderOf(V));
                 });
        }))
      Rings.push_back(Ring);
  }
  for (const auto &Ring : Rings)
    for (const Input *In : Ring) {
      auto *Head = cast<PHINode>(In->Head);
      Head->replaceAllUsesWith(In->Initial);
      Head->eraseFromParent();
    }
}

ArrayRef<const Input *> Swaps::ringOf(const Input *In) const {
  for (const auto &Ring : Rings)
    if (is_contained(Ring, In))
      return Ring;
  return {};
}

} // namespace apb
