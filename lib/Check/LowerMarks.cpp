#include "Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb::check {

static uint32_t operand(const CallBase &Call, unsigned Number) {
  return cast<ConstantInt>(Call.getArgOperand(Number))->getZExtValue();
}

/// The number in the annotation \p Text, if it is of that \p Kind; else 0.
static uint32_t numberIn(const Value *Text, StringRef Kind) {
  StringRef Rest;
  uint32_t Number = 0;
  return getConstantStringInfo(Text, Rest) && Rest.consume_front(Kind) &&
                 !Rest.getAsInteger(10, Number)
             ? Number
             : 0;
}

namespace {
class Lowering {
public:
  Lowering(Function &F, Model &Known, bool PinsAll)
      : F(F), Known(Known), PinsAll(PinsAll) {}

  void run() {
    std::vector<CallBase *> Notes;
    for (Instruction &I : instructions(F))
      if (calleeOf(I) == MarkFunction)
        Marks.push_back(cast<CallBase>(&I));
      else if (calleeOf(I).starts_with("llvm.var.annotation"))
        Notes.push_back(cast<CallBase>(&I));
    for (CallBase *Note : Notes)
      read(*Note);
    for (CallBase *Next : Marks)
      if (operand(*Next, 0) == static_cast<uint32_t>(Mark::Copy))
        lowerCopy(*Next);
    std::vector<OpenMPLoop> Loops = findLoops();
    for (const OpenMPLoop &Next : Loops)
      lowerLoop(Next);
    for (CallBase *Next : Marks) {
      if (IRBuilder<> At(Next);
          operand(*Next, 0) == static_cast<uint32_t>(Mark::LanesInOrder))
        hook(At, "__apb_lanes_in_order", Next->getArgOperand(1));
      Next->eraseFromParent();
    }
    for (CallBase *Note : Notes)
      Note->eraseFromParent();
  }

private:
  struct OpenMPLoop {
    uint32_t Directive;
    /// Of the counter, in the loop's test.
    LoadInst *Count;
    /// The iteration's mark, or null.
    CallBase *Start;
    /// False for the version that runs when the `if` of `simd` fails.
    bool MayHaveLanes;
  };

  static void watch(AllocaInst &Storage) {
    setLabel(Storage, Label::Watched, 1);
    pin(Storage);
  }

  static void pin(AllocaInst &Storage) {
    IRBuilder<> At(after(Storage));
    if (Storage.isStaticAlloca())
      At.SetInsertPointPastAllocas(Storage.getFunction());
    hook(At, PinFunction, &Storage);
  }

  void announce(Instruction &Before, const Directive &Own) {
    IRBuilder<> At(&Before);
    hook(At, "__apb_announce", At.getInt32(Own.Flags));
    for (uint32_t Index : Own.LostIndices)
      hook(At, "__apb_index", {At.getInt32(Index), At.getInt32(Own.Site)});
  }

  void read(CallBase &Note) {
    auto *Storage = dyn_cast<AllocaInst>(Note.getArgOperand(0));
    if (!Storage)
      return;
    if (uint32_t Number = numberIn(Note.getArgOperand(1), CounterNote)) {
      Counters[Storage] = Number;
      announce(Note, Known.Directives[Number]);
    } else if (uint32_t Named = numberIn(Note.getArgOperand(1), VariableNote)) {
      setLabel(*Storage, Label::Variable, Named);
      Declared[Storage] = Note.getParent();
      if (Known.Variables[Named].MayLose)
        watch(*Storage);
      else if (PinsAll)
        pin(*Storage);
    }
  }

  void lowerCopy(CallBase &Call) {
    const PrivateCopy &Copy = Known.Copies[operand(Call, 1)];
    auto *Storage = dyn_cast<AllocaInst>(Call.getArgOperand(2));
    if (Storage) {
      setLabel(*Storage, Label::Variable, Copy.Variable);
      setLabel(*Storage, Label::Copy, operand(Call, 1));
      Declared[Storage] = Storage->getParent();
      if (Copy.Flags != 0 || Known.Variables[Copy.Variable].MayLose)
        watch(*Storage);
      else if (PinsAll)
        pin(*Storage);
    }
    if (IRBuilder<> At(&Call); (!Storage || Copy.IsFilled) && Copy.Flags != 0)
      hook(At, "__apb_copy",
           {Call.getArgOperand(2), At.getInt64(Copy.Size),
            At.getInt32(Copy.Variable),
            At.getInt32(Known.Directives[Copy.Directive].Site),
            At.getInt32(Copy.Flags)});
  }

  /// The number of the `sections` directive that \p Counter counts for, or 0.
  uint32_t sectionsOf(Value &Counter, Instruction &Test) {
    const Directive *Own =
        Counter.getName().starts_with(".omp.sections.iv.")
            ? Known.directiveAt(placeOf(Test.getDebugLoc(), Known))
            : nullptr;
    if (!Own)
      return 0;
    for (Instruction &I : *Test.getParent()->getPrevNode())
      if (calleeOf(I).starts_with("__kmpc_for_static_init"))
        announce(I, *Own);
    return find_if(Known.Directives,
                   [&](const Directive &Next) { return &Next == Own; }) -
           Known.Directives.begin();
  }

  /// The variables that the lanes of \p L share, and that it assigns, race
  /// although no other thread can reach them.
  void watchShared(const Loop &L, uint32_t Own) {
    for (auto [Storage, Block] : Declared) {
      uint32_t Copy = labelOf(*Storage, Label::Copy);
      auto IsInside = [&](const User *Next) {
        return L.contains(cast<Instruction>(Next));
      };
      if (L.contains(Block) ||
          (Copy != 0 && Known.Copies[Copy].Directive == Own) ||
          any_of(Storage->users(), [&](const User *Next) {
            return isa<LifetimeIntrinsic>(Next) && IsInside(Next);
          }))
        continue;
      if (any_of(Storage->users(), [&](const User *Next) {
            return !isa<LoadInst>(Next) && IsInside(Next);
          }))
        watch(*Storage);
    }
  }

  std::vector<OpenMPLoop> findLoops() {
    std::vector<OpenMPLoop> Found;
    std::optional<LoopInfo> Loops;
    bool IsInnerPart = any_of(F.args(), [](const Argument &Next) {
      return Next.getName() == ".previous.lb.";
    });
    for (BasicBlock &Test : F) {
      auto *Count = Test.getName().starts_with("omp.inner.for.cond")
                        ? dyn_cast<LoadInst>(&Test.front())
                        : nullptr;
      if (!Count)
        continue;
      if (!Loops)
        Loops.emplace(DominatorTree(F));
      const Loop *L = Loops->getLoopFor(&Test);
      uint32_t Number = Counters.lookup(Count->getPointerOperand());
      if (Number == 0)
        Number = sectionsOf(*Count->getPointerOperand(), *Test.getTerminator());
      if (Number == 0 || !L || L->getHeader() != &Test)
        continue;
      auto Start = find_if(Marks, [&](const CallBase *Next) {
        return operand(*Next, 0) == static_cast<uint32_t>(Mark::Iteration) &&
               operand(*Next, 1) == Number && L->contains(Next);
      });
      const Directive &Own = Known.Directives[Number];
      if (Own.IsComposite && !IsInnerPart && Start == Marks.end())
        continue;
      Found.push_back(
          {Number, Count,
           Start == Marks.end() || Own.StartsEarly ? nullptr : *Start,
           getOptionalBoolLoopAttribute(L, "llvm.loop.vectorize.enable")
               .value_or(true)});
      if ((Own.Flags & HasLanes) != 0)
        watchShared(*L, Number);
    }
    return Found;
  }

  void lowerLoop(const OpenMPLoop &Next) {
    const Directive &Own = Known.Directives[Next.Directive];
    BasicBlock *Test = Next.Count->getParent(), *Step = nullptr;
    for (BasicBlock *From : predecessors(Test))
      if (IRBuilder<> At(From->getTerminator());
          From->getName().starts_with("omp.inner.for.inc"))
        Step = From;
      else
        hook(At, "__apb_loop_begin",
             {At.getInt32(Own.Site),
              At.getInt32(Own.Flags & ~(Next.MayHaveLanes ? 0 : HasLanes)),
              At.getInt64(Own.SafeLength)});
    IRBuilder<> At(&Test->getTerminator()->getSuccessor(1)->front());
    hook(At, "__apb_loop_end", {});

    Instruction *Start = Next.Start
                             ? Next.Start
                             : &Test->getTerminator()->getSuccessor(0)->front();
    unsigned Indices = Next.Start ? Next.Start->arg_size() - 2 : 0;
    auto Index = [&](unsigned Level) {
      return Level < Indices ? Next.Start->getArgOperand(2 + Level)
                             : At.getInt64(0);
    };
    At.SetInsertPoint(Start);
    Value *IsOwn = hook(At, "__apb_iteration",
                        {At.CreateZExt(Next.Count, At.getInt64Ty()),
                         At.getInt32(Indices), Index(0), Index(1)},
                        At.getInt1Ty());
    BasicBlock *Head = Start->getParent();
    BasicBlock *Body = Head->splitBasicBlock(Start);
    Head->getTerminator()->eraseFromParent();
    BranchInst::Create(Body, Step, IsOwn, Head);
  }

  Function &F;
  Model &Known;
  bool PinsAll;
  std::vector<CallBase *> Marks;
  DenseMap<const Value *, uint32_t> Counters;
  MapVector<AllocaInst *, const BasicBlock *> Declared;
};
} // namespace

static void labelGlobals(Module &M) {
  GlobalVariable *Notes = M.getGlobalVariable("llvm.global.annotations");
  if (!Notes)
    return;
  for (const Use &Entry : Notes->getInitializer()->operands())
    if (auto *Note = cast<Constant>(Entry);
        uint32_t Number = numberIn(Note->getOperand(1), VariableNote))
      setLabel(*Note->getOperand(0)->stripPointerCasts(), Label::Variable,
               Number);
  Notes->eraseFromParent();
}

void lowerMarks(Module &M, Model &Known, bool All) {
  labelGlobals(M);
  for (Function &F : M)
    if (!F.isDeclaration())
      Lowering(F, Known, All).run();
  for (CallBase *Launch : callsOf(M, "__tgt_target_kernel")) {
    // The block that runs the host's version if offloading fails.
    BasicBlock *Fallback =
        Launch->getParent()->getTerminator()->getSuccessor(0);
    IRBuilder<> At(Fallback->getTerminator());
    hook(At, "__apb_target_end", Launch->getArgOperand(5));
  }
}

} // namespace apb::check
