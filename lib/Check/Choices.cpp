#include "Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace apb::check {

/// The branch that \p Choose alone decides, and goes to its first successor if
/// that is true; or null.
static BranchInst *branchOf(CallBase &Choose) {
  auto *Test =
      Choose.hasOneUse() ? dyn_cast<ICmpInst>(Choose.user_back()) : nullptr;
  return Test && Test->getPredicate() == ICmpInst::ICMP_NE && Test->hasOneUse()
             ? dyn_cast<BranchInst>(Test->user_back())
             : nullptr;
}

static void markExtent(BranchInst &Branch, uint32_t Site) {
  BasicBlock *First = Branch.getSuccessor(0), *Skipped = Branch.getSuccessor(1);
  SmallVector<BasicBlock *> Body;
  DominatorTree(*Branch.getFunction()).getDescendants(First, Body);
  SmallSetVector<std::pair<BasicBlock *, BasicBlock *>, 4> Exits;
  std::vector<Instruction *> Returns;
  for (BasicBlock *Block : Body) {
    if (isa<ReturnInst>(Block->getTerminator()))
      Returns.push_back(Block->getTerminator());
    for (BasicBlock *Next : successors(Block))
      if (!is_contained(Body, Next) && !Next->isEHPad())
        Exits.insert({Block, Next});
  }
  bool MayJump = !Returns.empty() || any_of(Exits, [&](const auto &Exit) {
    return Exit.second != Skipped;
  });
  IRBuilder<> At(&*First->getFirstInsertionPt());
  hook(At, "__apb_choice_begin", {At.getInt32(Site), At.getInt1(MayJump)});
  for (auto [From, To] : Exits) {
    At.SetInsertPoint(SplitBlockPredecessors(To, From, "")->getTerminator());
    hook(At, "__apb_choice_end", At.getInt1(To != Skipped));
  }
  for (Instruction *Return : Returns) {
    At.SetInsertPoint(Return);
    hook(At, "__apb_choice_end", At.getTrue());
  }
}

void lowerChoices(Module &M, Model &Known) {
  for (CallBase *Choose : callsOf(M, "__apb_choose")) {
    Place Where = placeOf(Choose->getDebugLoc(), Known);
    BranchInst *Branch = branchOf(*Choose);
    if (Branch && Branch->getSuccessor(0)->getSinglePredecessor() &&
        (Branch->getSuccessor(0)->getName().starts_with("if.then") ||
         Branch->getSuccessor(0)->getName().starts_with("land.lhs.true")))
      markExtent(*Branch, Known.addSite({Where}));
    else if (!Known.Obstacle)
      Known.Obstacle = {
          Where,
          "APB_ND is modelled only in 'if (APB_ND)' and 'if (APB_ND && ...)'"};
    Choose->replaceAllUsesWith(ConstantInt::get(Choose->getType(), 1));
    Choose->eraseFromParent();
  }
}

} // namespace apb::check
