#include "Sharing.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb::check {

bool isBookkeeping(const Value &Storage) {
  return any_of(
      ArrayRef<StringRef>{".omp.", ".offload_", "kernel_args", ".dep.arr",
                          ".global_tid.", ".bound_tid.", ".threadid_temp.",
                          ".bound.zero", ".cnt.addr", ".rd_input."},
      [&](StringRef Prefix) { return Storage.getName().starts_with(Prefix); });
}

/// Whether \p Pointer is only read through, or with \p MayWrite written too,
/// apart from going to parallel regions that only read through it. Adds their
/// parameters to \p Passed.
static bool staysQuiet(const Value &Pointer, bool MayWrite,
                       std::vector<const Value *> &Passed) {
  return all_of(Pointer.uses(), [&](const Use &Own) {
    const User *By = Own.getUser();
    if (isa<GetElementPtrInst>(By))
      return staysQuiet(*By, MayWrite, Passed);
    if (isa<LoadInst, LifetimeIntrinsic>(By))
      return true;
    if (isa<StoreInst, MemIntrinsic>(By))
      return isa<MemIntrinsic>(By) ? MayWrite || Own.getOperandNo() == 1
                                   : MayWrite && Own.getOperandNo() == 1;
    const auto *Call = dyn_cast<CallBase>(By);
    if (!Call)
      return false;
    // The runtime's first three arguments become the region's first two.
    bool Forks = calleeOf(*Call) == "__kmpc_fork_call" ||
                 calleeOf(*Call) == "__kmpc_fork_teams";
    const auto *Region = dyn_cast<Function>(Forks ? Call->getArgOperand(2)
                                                  : Call->getCalledOperand());
    if (!Region || Region->arg_size() < 2 ||
        Region->getArg(1)->getName() != ".bound_tid.")
      return false;
    Passed.push_back(Region->getArg(Own.getOperandNo() - (Forks ? 1 : 0)));
    return staysQuiet(*Passed.back(), /*MayWrite=*/false, Passed);
  });
}

Sharing::Sharing(Module &M) {
  for (Function &F : M) {
    DenseMap<const BasicBlock *, std::vector<const Instruction *>> Breaks;
    for (Instruction &I : instructions(F))
      if (StringRef Callee = calleeOf(I); Callee.starts_with("__kmpc_") ||
                                          Callee.starts_with("__tgt_") ||
                                          Callee.starts_with("__apb_"))
        Breaks[I.getParent()].push_back(&I);
    for (Instruction &I : instructions(F)) {
      auto *Storage = dyn_cast<AllocaInst>(&I);
      std::vector<const Value *> Passed = {Storage};
      if (Storage && labelOf(I, Label::Watched) != 0)
        findRepeats(*Storage, Breaks);
      else if (Storage && staysQuiet(I, /*MayWrite=*/true, Passed))
        Quiet.insert_range(Passed);
    }
  }
}

void Sharing::findRepeats(
    const AllocaInst &Storage,
    const DenseMap<const BasicBlock *, std::vector<const Instruction *>>
        &Breaks) {
  auto Steps = Breaks;
  for (const User *Next : Storage.users()) {
    const auto *I = cast<Instruction>(Next);
    if (!isa<LifetimeIntrinsic>(I) &&
        (getLoadStorePointerOperand(I) != &Storage ||
         getLoadStoreType(I) != Storage.getAllocatedType()))
      return;
    Steps[I->getParent()].push_back(I);
  }
  for (auto &[Block, Own] : Steps)
    sort(Own, [](const Instruction *A, const Instruction *B) {
      return A->comesBefore(B);
    });

  // The blocks that can be reached with no store since the last break.
  DenseSet<const BasicBlock *> Uncovered;
  std::vector<const BasicBlock *> Pending;
  auto Reach = [&](const BasicBlock *Block) {
    if (Uncovered.insert(Block).second)
      Pending.push_back(Block);
  };
  auto Pass = [&](const BasicBlock *Block, bool IsCovered, bool Records) {
    if (auto Own = Steps.find(Block); Own != Steps.end())
      for (const Instruction *I : Own->second) {
        if (Records && IsCovered && !isa<CallBase>(I))
          Repeats.insert(I);
        IsCovered = isa<StoreInst>(I) || (IsCovered && isa<LoadInst>(I));
      }
    if (!IsCovered)
      for_each(successors(Block), Reach);
  };
  Reach(&Storage.getFunction()->getEntryBlock());
  for (const auto &[Block, Own] : Steps)
    Pass(Block, /*IsCovered=*/true, /*Records=*/false);
  while (!Pending.empty()) {
    const BasicBlock *Next = Pending.back();
    Pending.pop_back();
    Pass(Next, /*IsCovered=*/false, /*Records=*/false);
  }
  for (const auto &[Block, Own] : Steps)
    Pass(Block, !Uncovered.contains(Block), /*Records=*/true);
}

bool Sharing::isWatched(const Value &Pointer) const {
  const Value *Base = getUnderlyingObject(&Pointer, /*MaxLookup=*/0);
  const auto *Global = dyn_cast<GlobalVariable>(Base);
  return !Quiet.contains(Base) && !isBookkeeping(*Base) &&
         !(Global && Global->isConstant()) &&
         calleeOf(*Base) != "__errno_location" &&
         Pointer.getType()->getPointerAddressSpace() == 0;
}

} // namespace apb::check
