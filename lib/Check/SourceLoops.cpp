#include "Passes.h"
#include "Uses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace apb::check {

/// Whether \p V is the same throughout \p L, as far as \p L itself shows.
static bool isSteady(const Value *V, const Loop &L) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I))
    return true;
  if (const auto *Load = dyn_cast<LoadInst>(I);
      Load &&
      any_of(Load->getPointerOperand()->users(), [&](const User *Other) {
        return isa<StoreInst>(Other) && L.contains(cast<StoreInst>(Other));
      }))
    return false;
  return !isa<CallBase, PHINode>(I) &&
         all_of(I->operands(),
                [&](const Value *Operand) { return isSteady(Operand, L); });
}

/// Labels the stores that add the same amount once in each iteration.
static void markSteps(const Loop &L, uint32_t Site, const LoopInfo &Loops,
                      const DominatorTree &Dominators, Model &Known) {
  for (BasicBlock *Block : L.blocks()) {
    if (Loops.getLoopFor(Block) != &L || !L.getLoopLatch() ||
        !Dominators.dominates(Block, L.getLoopLatch()))
      continue;
    for (Instruction &I : *Block) {
      // An iterator's `++`, by its mangled name.
      if (Block->getName().starts_with("for.inc") &&
          (calleeOf(I).ends_with("ppEv") || calleeOf(I).ends_with("ppEi")))
        setLabel(I, Label::Steps, Site);
      auto *Store = dyn_cast<StoreInst>(&I);
      const Value *Step = Store ? stepOf(*Store) : nullptr;
      if (Step && isSteady(Step, L) &&
          isa<AllocaInst, GlobalVariable>(Store->getPointerOperand()) &&
          count_if(Store->getPointerOperand()->users(), [&](const User *Other) {
            return isa<StoreInst>(Other) && L.contains(cast<StoreInst>(Other));
          }) == 1) {
        SiteFacts &Facts = Known.Sites[labelOf(I, Label::Draft)].Facts;
        Facts.Loop = Site;
        Facts.Flags |=
            Block->getName().starts_with("for.inc") ||
                    any_of(Store->getPointerOperand()->users(),
                           [&](const User *Other) {
                             return isa<LoadInst>(Other) &&
                                    cast<LoadInst>(Other)->getParent() ==
                                        L.getHeader();
                           })
                ? SiteFacts::Counts
                : 0;
      }
    }
  }
}

static void markLoops(Function &F, Model &Known) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  struct Exit {
    BasicBlock *From, *To;
    uint32_t Site;
    bool IsEarly, HasRun;
  };
  std::vector<Exit> Exits;
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    Place Where = placeOf(L->getStartLoc(), Known);
    if (!L->getLoopID() || !Known.Files.contains(Where.File))
      continue;
    uint32_t &Site = Known.Loops[Where];
    if (Site == 0)
      Site = Known.addSite({Where});
    markSteps(*L, Site, Loops, Dominators, Known);
    IRBuilder<> At(&*L->getHeader()->getFirstInsertionPt());
    hook(At, "__apb_oracle_next", At.getInt32(Site));
    for (BasicBlock *From : predecessors(L->getHeader()))
      if (!L->contains(From)) {
        At.SetInsertPoint(From->getTerminator());
        hook(At, "__apb_oracle_enter", At.getInt32(Site));
      }
    SmallVector<Loop::Edge> Edges;
    L->getExitEdges(Edges);
    for (auto [From, To] : Edges) {
      auto IsNamed = [&, To = To](StringRef Name) {
        return To->getName().starts_with(Name);
      };
      bool IsUsual =
          isa<BranchInst>(From->getTerminator()) &&
          any_of(ArrayRef<StringRef>{"for.cond.cleanup", "for.end", "while.end",
                                     "while.exit", "do.end"},
                 IsNamed);
      if (!To->isEHPad())
        Exits.push_back(
            {From, To, Site, !IsUsual, !IsUsual || IsNamed("do.end")});
    }
  }
  // An edge that leaves several loops leaves the innermost first.
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, BasicBlock *> Split;
  for (const Exit &Next : reverse(Exits)) {
    BasicBlock *&Between = Split[{Next.From, Next.To}];
    if (!Between)
      Between = SplitBlockPredecessors(Next.To, Next.From, "");
    IRBuilder<> At(Between->getTerminator());
    hook(At, "__apb_oracle_exit",
         {At.getInt32(Next.Site), At.getInt1(Next.IsEarly),
          At.getInt1(Next.HasRun)});
  }
}

void markSourceLoops(Module &M, Model &Known) {
  for (Function &F : M)
    if (!F.isDeclaration())
      markLoops(F, Known);
}

} // namespace apb::check
