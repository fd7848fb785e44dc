#include "Flow.h"
#include "Passes.h"
#include "Sharing.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace apb::check {

/// The arguments whose product is the size that \p Name allocates; or none.
static SmallVector<unsigned, 2> allocationSize(StringRef Name) {
  if (Name == "malloc" || Name.starts_with("_Znwm") ||
      Name.starts_with("_Znam"))
    return {0};
  if (is_contained({"realloc", "aligned_alloc", "memalign"}, Name))
    return {1};
  if (Name == "posix_memalign")
    return {2};
  return Name == "calloc" ? SmallVector<unsigned, 2>{0, 1}
                          : SmallVector<unsigned, 2>();
}

static bool isRuntimeFunction(StringRef Name) {
  return Name.starts_with("__kmpc_") || Name.starts_with("__tgt_") ||
         Name.starts_with("omp_") || Name.starts_with("__atomic_") ||
         Name.starts_with("pthread_") || Name.starts_with("__cxa_guard");
}

/// Clang does some atomic updates with a load and a loop of compare-and-swap.
/// Nothing comes between the two here, so they are one update.
static bool isInUpdateLoop(const Instruction &I) {
  const BasicBlock *Block = I.getParent();
  if (isa<LoadInst>(I))
    Block = I.getName().starts_with("atomic-load") ? Block->getSingleSuccessor()
                                                   : nullptr;
  return Block && Block->getName().starts_with("atomic_cont");
}

/// Whether \p Storage is an array that Clang lists for a reduction.
static bool isReducedArray(const AllocaInst &Storage) {
  return (Storage.isArrayAllocation() ||
          Storage.getAllocatedType()->isArrayTy()) &&
         any_of(Storage.users(), [&](const User *Next) {
           const auto *Store = dyn_cast<StoreInst>(Next);
           return Store && Store->getValueOperand() == &Storage &&
                  getUnderlyingObject(Store->getPointerOperand())
                      ->getName()
                      .starts_with(".omp.reduction.red_list");
         });
}

namespace {
class Instrumenter {
public:
  Instrumenter(Function &F, Model &Known, const Sharing &Shared, bool ForOracle)
      : F(F), Known(Known), Shared(Shared), ForOracle(ForOracle),
        At(F.getContext()) {}

  void run() {
    std::vector<Instruction *> Own;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      append_range(Own, make_pointer_range(*Block));
    // Sites are numbered in the order of the text.
    auto InOrder = to_vector(make_pointer_range(instructions(F)));
    DenseMap<const Instruction *, uint32_t> Loops = findLoopBodies();
    std::vector<MemoryUse> Uses;
    for (Instruction *I : InOrder)
      for (const MemoryUse &Next : usesOf(*I, Known)) {
        SiteFacts &Facts = Known.Sites[Next.Site].Facts;
        if (!ForOracle)
          Facts.Loop = Loops.lookup(I);
        if (Preludes.contains(I))
          Facts.Flags |= SiteFacts::Counts;
        if (!(Next.IsAtomic && isa<LoadInst>(I) && isInUpdateLoop(*I)))
          Uses.push_back(Next);
      }
    for (const MemoryUse &Next : Uses)
      report(Next);
    if ((Known.Mode & TracesOrder) != 0)
      traceFlow(F, Own, Uses);
    for (Instruction *I : InOrder)
      if (auto *Storage = dyn_cast<AllocaInst>(I))
        reportVariable(*Storage);
      else if (auto *Call = dyn_cast<CallBase>(I))
        reportCall(*Call);
      else if (auto *Fence = dyn_cast<FenceInst>(I))
        reportFence(*Fence);
    dropIdleIterations();
    for (Argument &Next : F.args())
      if (Type *Whole = Next.getParamByValType()) {
        At.SetInsertPoint(after(frame()));
        reportBirth(Next,
                    At.getInt64(F.getDataLayout().getTypeStoreSize(Whole)));
      }
    for (Instruction *I : InOrder)
      if (Frame && isa<ReturnInst, ResumeInst>(I)) {
        At.SetInsertPoint(I);
        hook(At, "__apb_leave", Frame);
      }
  }

private:
  /// For what is directly in an annotated loop: a number for that loop.
  DenseMap<const Instruction *, uint32_t> findLoopBodies() {
    DenseMap<const Instruction *, uint32_t> Found;
    std::optional<LoopInfo> Loops;
    DominatorTree Dominators;
    for (Instruction &Start : instructions(F)) {
      if (calleeOf(Start) != "__apb_iteration")
        continue;
      if (!Loops) {
        Dominators.recalculate(F);
        Loops.emplace(Dominators);
      }
      const Loop *L = Loops->getLoopFor(Start.getParent());
      if (!L)
        continue;
      Bodies.emplace_back(&Start, L->getBlocks().vec());
      uint32_t Number = Known.addSite({});
      for (const BasicBlock *Block : L->getBlocks())
        if (Loops->getLoopFor(Block) == L)
          for (const Instruction &I : *Block) {
            Found[&I] = Number;
            if (Dominators.dominates(Block, Start.getParent()))
              Preludes.insert(&I);
          }
    }
    return Found;
  }

  /// The iterations of a loop that works on nothing but registers need no
  /// threads of their own, so it calls the runtime only to skip those of
  /// others.
  void dropIdleIterations() {
    for (auto &[Start, Blocks] : Bodies) {
      bool IsIdle = all_of(Blocks, [&, Start = Start](const BasicBlock *Block) {
        return all_of(*Block, [&](const Instruction &I) {
          return &I == Start || !isa<CallBase>(I) || isa<IntrinsicInst>(I);
        });
      });
      if (!IsIdle)
        continue;
      At.SetInsertPoint(Start);
      Value *Skips = At.CreateIsNotNull(At.CreateLoad(
          At.getInt8Ty(),
          F.getParent()->getOrInsertGlobal("__apb_skips", At.getInt8Ty())));
      BasicBlock *Head = Start->getParent();
      Instruction *Asks =
          SplitBlockAndInsertIfThen(Skips, Start, /*Unreachable=*/false);
      At.SetInsertPoint(Start);
      PHINode *IsOwn = At.CreatePHI(Start->getType(), 2);
      Start->replaceAllUsesWith(IsOwn);
      Start->moveBefore(Asks->getIterator());
      IsOwn->addIncoming(Start, Asks->getParent());
      IsOwn->addIncoming(At.getTrue(), Head);
    }
  }

  void report(const MemoryUse &Own) {
    At.SetInsertPoint(Own.Before);
    auto TagWith = [&](Tag Bits) { return At.getInt32(tagOf(Own.Site, Bits)); };
    if (ForOracle) {
      const auto *Global =
          dyn_cast<GlobalVariable>(getUnderlyingObject(Own.Pointer));
      if ((Own.How & Reads) != 0 && !(Global && Global->isConstant()))
        hook(At, "__apb_oracle_read", {Own.Pointer, Own.Size, TagWith(0)});
      if ((Own.How & Writes) != 0)
        hook(At, "__apb_oracle_write",
             {Own.Pointer, Own.Size, TagWith(WriteBit)});
      return;
    }
    if (auto *Copy = dyn_cast<AllocaInst>(
            getUnderlyingObject(Own.Pointer, /*MaxLookup=*/0));
        Copy && pointerOf(*Own.By) && isReducedArray(*Copy)) {
      At.SetInsertPoint(Own.By);
      hook(At, "__apb_within",
           {Own.Pointer, Own.Size, Copy, sizeOf(*Copy), TagWith(0)});
      At.SetInsertPoint(Own.Before);
    }
    // A library locks its own state.
    if ((Known.Sites[Own.Site].Facts.Flags & SiteFacts::Hidden) != 0 ||
        !Shared.isWatched(*Own.Pointer) || Shared.isRepeat(*Own.By))
      return;
    if (!Own.IsAtomic) {
      bool IsWrite = (Own.How & Writes) != 0;
      hook(At, IsWrite ? "__apb_write" : "__apb_read",
           {Own.Pointer, Own.Size, TagWith(IsWrite ? WriteBit : 0)});
      return;
    }
    Value *How = At.getInt32(Own.How);
    if (isa<AtomicCmpXchgInst>(Own.By))
      How = At.CreateSelect(At.CreateExtractValue(Own.By, 1), How,
                            At.getInt32(Own.How & ~(Writes | Releases)));
    hook(At, "__apb_atomic",
         {Own.Pointer, Own.Size, At.getInt32(Own.Site), How});
    At.SetInsertPoint(Own.By);
    if (!isInUpdateLoop(*Own.By))
      hook(At, "__apb_before_atomic", {});
  }

  void reportFence(FenceInst &Fence) {
    At.SetInsertPoint(&Fence);
    hook(
        At, "__apb_fence",
        At.getInt32((isAcquireOrStronger(Fence.getOrdering()) ? Acquires : 0) |
                    (isReleaseOrStronger(Fence.getOrdering()) ? Releases : 0)));
  }

  Instruction &frame() {
    if (!Frame) {
      IRBuilder<> Entry(F.getContext());
      Entry.SetInsertPointPastAllocas(&F);
      Frame = hook(Entry, "__apb_enter", {}, Entry.getInt64Ty());
    }
    return *Frame;
  }

  Value *sizeOf(AllocaInst &Storage) {
    return At.CreateMul(At.CreateZExt(Storage.getArraySize(), At.getInt64Ty()),
                        At.getInt64(F.getDataLayout().getTypeAllocSize(
                            Storage.getAllocatedType())));
  }

  void reportBirth(Value &Storage, Value *Size) {
    const PrivateCopy &Copy = Known.Copies[labelOf(Storage, Label::Copy)];
    Value *Variable = At.getInt32(labelOf(Storage, Label::Variable));
    Value *Site = At.getInt32(Known.Directives[Copy.Directive].Site);
    hook(At, "__apb_birth", {&frame(), &Storage, Size, Variable, Site});
    if (Copy.Flags != 0 && !Copy.IsFilled)
      hook(At, "__apb_copy",
           {&Storage, Size, Variable, Site, At.getInt32(Copy.Flags)});
  }

  void reportVariable(AllocaInst &Storage) {
    if (isBookkeeping(Storage) ||
        (!ForOracle && (Known.Mode & TracesOrder) == 0 &&
         !Shared.isWatched(Storage)))
      return;
    SmallVector<Instruction *> Starts;
    for (User *Next : to_vector(Storage.users()))
      if (auto *Marker = dyn_cast<LifetimeIntrinsic>(Next);
          Marker && Marker->getIntrinsicID() == Intrinsic::lifetime_start) {
        Starts.push_back(Marker);
      } else if (Marker) {
        At.SetInsertPoint(Marker);
        uint32_t End = Known.addSite(
            {placeOf(Marker->getDebugLoc(), Known), "", {SiteFacts::Ends}});
        hook(At, "__apb_death",
             {&frame(), &Storage, At.getInt32(tagOf(End, WriteBit))});
      }
    if (Starts.empty())
      Starts.push_back(Storage.getParent()->isEntryBlock() &&
                               Storage.comesBefore(&frame())
                           ? &frame()
                           : &Storage);
    for (Instruction *Start : Starts) {
      frame();
      At.SetInsertPoint(after(*Start));
      reportBirth(Storage, sizeOf(Storage));
    }
  }

  uint32_t siteOf(const Instruction &I) {
    Place Where = placeOf(I.getDebugLoc(), Known);
    const Directive *Own = Known.directiveAt(Where);
    return Own ? Own->Site : Known.addSite({Where});
  }

  void reportCall(CallBase &Call) {
    const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    StringRef Name = calleeOf(Call);
    auto IsPointer = [](const Value *Passed) {
      return Passed->getType()->isPointerTy();
    };
    At.SetInsertPoint(&Call);
    if ((Call.isInlineAsm() || (Callee && Callee->isTargetIntrinsic()) ||
         Name.starts_with("llvm.masked.")) &&
        any_of(Call.args(), IsPointer) && Call.mayReadOrWriteMemory()) {
      setSite(Call);
      hook(At, "__apb_unsupported",
           At.CreateGlobalString(
               Call.isInlineAsm() ? "assembly code that uses memory" : Name));
    }
    if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic() ||
        Name.starts_with("__apb_"))
      return;
    setSite(Call);
    if (Name == "free" || Name.starts_with("_ZdlPv") ||
        Name.starts_with("_ZdaPv")) {
      hook(At, "__apb_freeing",
           {Call.getArgOperand(0), At.getInt32(tagOf(siteOf(Call), WriteBit))});
    } else if (SmallVector<unsigned, 2> Factors = allocationSize(Name);
               !Factors.empty()) {
      At.SetInsertPoint(after(Call));
      Value *Size = At.getInt64(1);
      for (unsigned Number : Factors)
        Size = At.CreateMul(
            Size, At.CreateZExt(Call.getArgOperand(Number), At.getInt64Ty()));
      Value *Block = IsPointer(&Call)
                         ? &Call
                         : static_cast<Value *>(At.CreateLoad(
                               At.getPtrTy(), Call.getArgOperand(0)));
      hook(At, "__apb_allocated", {Block, Size, At.getInt32(siteOf(Call))});
      if (!IsPointer(&Call))
        hook(At, "__apb_escape", Call.getArgOperand(0));
    } else if (!isRuntimeFunction(Name) && !isKnownFunction(Name) &&
               !Call.onlyReadsMemory()) {
      for (Value *Passed : Call.args())
        if (IsPointer(Passed) && Shared.isWatched(*Passed))
          hook(At, "__apb_escape", Passed);
    } else if (Name.starts_with("__atomic_") || Name.starts_with("omp_get_")) {
      // They fill their buffers unseen.
      for (Value *Passed :
           drop_begin(Call.args(), Name.starts_with("omp") ? 0 : 2))
        if (IsPointer(Passed))
          hook(At, "__apb_escape", Passed);
    }
  }

  void setSite(const Instruction &I) {
    At.CreateStore(At.getInt32(siteOf(I)), F.getParent()->getOrInsertGlobal(
                                               "__apb_site", At.getInt32Ty()));
  }

  Function &F;
  Model &Known;
  const Sharing &Shared;
  bool ForOracle;
  IRBuilder<> At;
  Instruction *Frame = nullptr;
  /// For each annotated loop: the start of an iteration, and its blocks.
  std::vector<std::pair<Instruction *, std::vector<BasicBlock *>>> Bodies;
  /// What sets their indices, before an iteration starts.
  DenseSet<const Instruction *> Preludes;
};
} // namespace

void instrument(Module &M, Model &Known, bool ForOracle) {
  Sharing Shared(M);
  for (Function &F : M)
    if (!F.isDeclaration())
      Instrumenter(F, Known, Shared, ForOracle).run();
}

} // namespace apb::check
