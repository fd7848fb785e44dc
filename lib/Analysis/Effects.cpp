#include "Effects.h"
#include "Library.h"
#include "Markers.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace apb {

using Why = Reason::Kind;

/// In instructions, after inlining.
static constexpr unsigned SizeLimit = 50000;

static std::optional<Reason> callObstacle(const CallBase &Call,
                                          const Callees &Calls) {
  if (isOptimizerNote(Call) || markerOf(Call) || isa<MemIntrinsic>(Call) ||
      isFree(Call))
    return std::nullopt;
  if (Call.isInlineAsm())
    return Reason{Why::UnsupportedCode, "inline assembly"};
  const Value *Callee = Call.getCalledOperand();
  if (!isa<GlobalValue>(Callee))
    return Reason{Why::UnsupportedCode, "a call through a pointer"};
  if (Call.getIntrinsicID() == Intrinsic::threadlocal_address)
    return Reason{Why::ThreadLocal, sourceName(*Call.getArgOperand(0))};
  if (Call.isStrictFP())
    return Reason{Why::UnsupportedCode, "strict floating-point arithmetic"};
  if (Callee->getName() == DirectiveMarker)
    return Reason{Why::UnsupportedCode, "a call of a function with directives"};
  std::string Name = sourceName(*Callee);
  if (isArithmeticCall(Call) || isAllocation(Call) || hasKnownAccesses(Call))
    return Calls.readsErrno() && !Call.onlyReadsMemory()
               ? std::optional(Reason{Why::Errno, Name})
               : std::nullopt;
  // C++ reaches a thread's variable through a function that initializes it.
  if (Callee->getName().starts_with("_ZTH"))
    return Reason{Why::ThreadLocal, StringRef(Name).rsplit(' ').second.str()};
  const auto *Declared = dyn_cast<Function>(Callee);
  if (Call.doesNotReturn() || StringRef(Name).starts_with("operator new"))
    return Reason{Why::MayStop, Name};
  if (Declared && !Declared->isDeclaration())
    return Reason{isFinal(*Declared) ? Why::ComplexCall : Why::Replaceable,
                  Name};
  bool InLibrary = Declared && (Declared->isIntrinsic() ||
                                Declared->hasFnAttribute(LibraryAttribute));
  return Reason{InLibrary ? Why::LibraryCall : Why::UnknownCall, Name};
}

std::optional<Reason> ownObstacle(const Instruction &I, const Callees &Calls) {
  if (I.isVolatile())
    return Reason{Why::UnsupportedCode, "a volatile access"};
  if (I.isAtomic())
    return Reason{Why::UnsupportedCode, "an atomic operation"};
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (std::optional<Reason> Found = callObstacle(*Call, Calls))
      return Found;
  if (!isa<LoadInst, StoreInst, CallBase>(I) &&
      (I.mayReadOrWriteMemory() || I.mayHaveSideEffects() ||
       isa<IndirectBrInst>(I)))
    return Reason{Why::UnsupportedCode,
                  "the operation '" + std::string(I.getOpcodeName()) + "'"};
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    if (const auto *Global =
            dyn_cast<GlobalValue>(getUnderlyingObject(Pointer));
        Global && Global->isThreadLocal())
      return Reason{Why::ThreadLocal, sourceName(*Global)};
  auto IsFloating = [](const Value *V) {
    return V->getType()->isFPOrFPVectorTy();
  };
  if (!Calls.floatEnvironmentUser().empty() && !isa<StoreInst, PHINode>(I) &&
      (any_of(I.operands(), IsFloating) || isa<SIToFPInst, UIToFPInst>(I)))
    return Reason{Why::FloatEnvironment, Calls.floatEnvironmentUser().str()};
  return std::nullopt;
}

std::optional<Reason> shapeObstacle(const IsolatedLoop &Code) {
  if (!Code.Top)
    return Reason{Why::NeverRepeats};
  if (Code.F->getInstructionCount() > SizeLimit)
    return Reason{Why::TooComplex};
  ReversePostOrderTraversal<const Function *> Order(Code.F.get());
  if (containsIrreducibleCFG<const BasicBlock *>(Order, Code.Loops) ||
      Code.Loops.getTopLevelLoops().size() != 1 ||
      !all_of(Code.Loops.getLoopsInPreorder(),
              [](const Loop *L) { return L->isLoopSimplifyForm(); }))
    return Reason{Why::UnsupportedCode, "jumps into a loop"};
  return std::nullopt;
}

static void report(Reason Found, LoopFacts &Facts,
                   const Instruction *At = nullptr) {
  if (any_of(Facts.Obstacles, [&](const Reason &Old) {
        return Old.Why == Found.Why && Old.Subject == Found.Subject;
      }))
    return;
  if (At)
    Found.Notes.insert(
        Found.Notes.begin(),
        {locationOf(*At), Found.Notes.empty() ? "here" : "through this call"});
  Facts.Obstacles.push_back(std::move(Found));
}

void checkEffects(ArrayRef<BasicBlock *> Blocks, Callees &Calls,
                  LoopFacts &Facts) {
  for (const BasicBlock *Block : Blocks)
    for (const Instruction &I : *Block)
      if (std::optional<Reason> Found = Calls.obstacle(I))
        report(std::move(*Found), Facts, &I);
}

void checkEffects(const IsolatedLoop &Code, Callees &Calls, LoopFacts &Facts) {
  for (const Instruction &I : instructions(*Code.F)) {
    std::optional<Reason> Found = Calls.obstacle(I);
    if (!Found)
      Found = ownObstacle(I, Calls);
    if (!Found && isFree(I) && !Code.pointsToLocal(*I.getOperand(0)))
      Found = {Why::LibraryCall, "free"};
    if (Found)
      report(std::move(*Found), Facts, &I);
  }
  if (Code.ThreadLocal)
    report({Why::ThreadLocal, sourceName(*Code.ThreadLocal)}, Facts);
  if (Code.CallsAlloca)
    report({Why::UnsupportedCode, "a call of alloca"}, Facts);
}

std::optional<uint64_t> localBytes(const Function &F) {
  uint64_t Total = 0;
  for (const Instruction &I : instructions(F))
    if (const auto *Local = dyn_cast<AllocaInst>(&I)) {
      std::optional<TypeSize> Size =
          Local->getAllocationSize(F.getDataLayout());
      if (!Size)
        return std::nullopt;
      Total += Size->getKnownMinValue();
    }
  return Total;
}

/// Added code ends the program for want of memory too.
static bool testsAllocation(const Instruction &Check,
                            const IsolatedLoop &Code) {
  Value *Flag = Check.getOperand(0);
  match(Flag, m_Not(m_Value(Flag)));
  const auto *Test = dyn_cast<ICmpInst>(Flag);
  return Test && isAllocation(*Test->getOperand(0)) &&
         Code.isLocal(*Test->getOperand(0)) &&
         isa<ConstantPointerNull>(Test->getOperand(1)) &&
         (Flag == Check.getOperand(0)) ==
             (Test->getPredicate() == CmpInst::ICMP_NE) &&
         is_contained({"abort", "exit", "__assert_fail"}, markedCallee(Check));
}

Cond whenPasses(const Instruction &Check, Nest &Model) {
  Cond Fails = Model.domainOf(*Check.getParent()).May &
               Model.condition(*Check.getOperand(0), false).May;
  if (testsAllocation(Check, Model.Code) || !Model.Prover.mayHold(Fails))
    return {};
  return Model.Prover.simplify(!projectOut(Fails, Model.Prover),
                               Model.Facts.NonEmpty);
}

static bool assumePasses(const Instruction &I, Nest &Model) {
  Cond Passes = whenPasses(I, Model);
  return Model.Unassuming.mayHold(Passes & Model.whenLoopsRun(16)) &&
         Model.assume(markerOf(I) == Marker::Check ? Assumption::Kind::NoStop
                                                   : Assumption::Kind::NoWrap,
                      Passes, locationOf(I), /*NeedsOriginal=*/true);
}

static bool assumeLocalsFit(Nest &Model) {
  Expr Total;
  for (Instruction &I : instructions(*Model.Code.F)) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local)
      continue;
    Expr Count = Model.valueOf(*Local->getArraySize(), true);
    std::optional<Maximum> Most =
        Count.varies()
            ? Model.maximum(Count,
                            Model.domainFor(I, *I.getParent(), Count).May, {})
            : Maximum{{{Count}}};
    if (!Most)
      return false;
    if (!Most->Bounds.empty())
      Total = Total + Most->value() *
                          static_cast<int64_t>(
                              I.getDataLayout()
                                  .getTypeAllocSize(Local->getAllocatedType())
                                  .getKnownMinValue());
  }
  return Model.assume(Assumption::Kind::Size,
                      le(Total, static_cast<int64_t>(StackLimit)), {});
}

void checkStops(Nest &Model) {
  for (const Instruction &I : instructions(*Model.Code.F))
    if (std::optional<Marker> Kind = markerOf(I);
        (Kind == Marker::Check || Kind == Marker::Require) &&
        !assumePasses(I, Model))
      report({Kind == Marker::Check ? Why::MayStop : Why::ComplexCall,
              markedCallee(I)},
             Model.Facts, &I);
  if (!assumeLocalsFit(Model))
    report({Why::StackSize}, Model.Facts);
}

} // namespace apb
