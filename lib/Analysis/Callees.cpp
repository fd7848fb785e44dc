#include "Callees.h"
#include "Effects.h"
#include "IsolatedLoop.h"
#include "Library.h"
#include "Markers.h"
#include "Summaries.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace apb {

/// In instructions, plainly and thoroughly: a callee after promotion, and all
/// that one caller takes in.
static constexpr std::array<unsigned, 2> CalleeLimit = {600, 12000};
static constexpr std::array<unsigned, 2> GrowthLimit = {5000, 24000};
/// In calls.
static constexpr unsigned DepthLimit = 64;

Callees::Callees(Module &M, Exposure &Addresses, bool StrictAliasing)
    : Addresses(Addresses), StrictAliasing(StrictAliasing), M(M) {
  for (StringRef Name : {"__errno_location", "__error", "__errno", "errno",
                         "perror", "err", "verr", "warn", "vwarn"})
    if (const GlobalValue *User = M.getNamedValue(Name))
      ReadsErrno |= User->isDeclaration();
  for (const Function &F : M)
    if (is_contained({"fesetround", "fetestexcept", "fegetexceptflag",
                      "fegetenv", "fesetenv", "feholdexcept", "feupdateenv",
                      "feenableexcept", "llvm.set.rounding",
                      "llvm.x86.sse.ldmxcsr", "llvm.x86.sse.stmxcsr"},
                     F.getName()))
      FloatEnvironmentUser = F.getName();
}

Callees::~Callees() {
  Prepared.clear();
  eraseMarkers(M);
}

bool isFinal(const Function &F) {
  // In a shared library, the loader may bind a call to another definition.
  return !F.isDeclaration() && !F.isInterposable() &&
         (F.isDSOLocal() || !F.hasExternalLinkage());
}

/// The function with a body of its own that \p I calls, or null.
static Function *definedCallee(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && isFinal(*Callee) ? Callee : nullptr;
}

std::vector<const Function *> calleesOf(ArrayRef<BasicBlock *> Blocks) {
  SetVector<const Function *, std::vector<const Function *>> Found;
  auto Scan = [&](const BasicBlock &Block) {
    for (const Instruction &I : Block)
      if (const Function *Callee = definedCallee(I))
        Found.insert(Callee);
  };
  for (const BasicBlock *Block : Blocks)
    Scan(*Block);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for_each(*Found[Next], Scan);
  return Found.takeVector();
}

void removeErrorPaths(Function &F) {
  // What can throw is a call that is not inlined, and so an obstacle anyway.
  for (BasicBlock &Block : F)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
      changeToCall(Invoke);
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Branch || Block.getUniqueSuccessor())
      continue;
    std::optional<std::string> First = stopAfter(*Branch->getSuccessor(0));
    std::optional<std::string> Second = stopAfter(*Branch->getSuccessor(1));
    if (First.has_value() != Second.has_value())
      replaceByCheck(*Branch, First ? 0 : 1,
                     First.value_or(Second.value_or("")));
  }
  EliminateUnreachableBlocks(F);
  F.setPersonalityFn(nullptr);
}

Callees::Callee &Callees::prepared(Function &F) {
  // A function that is in work has no obstacle yet, which ends recursion. Its
  // callers in the cycle are not inlined, so nothing relies on that.
  auto [Entry, IsNew] = Prepared.try_emplace(&F);
  Callee &Result = Entry->second;
  if (!IsNew)
    return Result;
  SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (F.isVarArg() || F.callsFunctionThatReturnsTwice() ||
      Nesting > DepthLimit ||
      any_of(F, [](const BasicBlock &B) { return B.hasAddressTaken(); })) {
    Result.Obstacle = {Reason::Kind::ComplexCall, sourceName(F)};
    return Result;
  }
  ValueToValueMapTy Map;
  ScratchFunction Body = makeScratch(CloneFunction(&F, Map));
  removeErrorPaths(*Body);
  for (const Instruction &I : instructions(*Body))
    if (std::optional<Reason> Found = obstacle(I)) {
      if (Found->Notes.empty())
        Found->Notes.push_back({locationOf(I), "in '" + sourceName(F) + "'"});
      Result.Obstacle = std::move(Found);
      return Result;
    }
  dropPlaces(*Body);
  replaceLibraryCalls(*Body);
  promoteAllocas(*Body);
  Result.Body = std::move(Body);
  return Result;
}

std::optional<Reason> Callees::obstacle(const Instruction &I) {
  Function *Callee = definedCallee(I);
  return Callee && !cast<CallBase>(I).isStrictFP() ? prepared(*Callee).Obstacle
                                                   : ownObstacle(I, *this);
}

Function *Callees::inlined(Function &F, bool Thorough) {
  Callee &Entry = prepared(F);
  std::optional<ScratchFunction> &Slot = Entry.Inlined[Thorough];
  if (Slot)
    return Slot->get();
  if (!Entry.Body ||
      Entry.Body->getInstructionCount() > 2 * CalleeLimit[Thorough])
    return nullptr;
  // The slot is null while the callee is in work, which ends recursion.
  Slot.emplace();
  ValueToValueMapTy Map;
  ScratchFunction Copy = makeScratch(CloneFunction(Entry.Body.get(), Map));
  inlineInto(*Copy, Thorough);
  promoteLocals(*Copy);
  if (Copy->getInstructionCount() <= CalleeLimit[Thorough])
    Slot = std::move(Copy);
  return Slot->get();
}

/// Fails unless \p F and all that it calls write only their own variables.
/// Otherwise returns what they read, as summarizeReader() takes it.
std::optional<std::vector<Value *>> Callees::readsWithoutWriting(Function &F) {
  SmallSetVector<Function *, 8> Reached;
  Reached.insert(&F);
  SetVector<Value *, std::vector<Value *>> Reads;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Function *Body = prepared(*Reached[Next]).Body.get();
    if (!Body || localBytes(*Body).value_or(UINT64_MAX) > SmallFrame)
      return std::nullopt;
    for (const Instruction &I : instructions(*Body)) {
      auto IsOwn = [](const Value *Pointer) {
        return isa<AllocaInst>(getUnderlyingObject(Pointer));
      };
      for (Value *Operand : I.operands())
        if (isa<Constant>(Operand) &&
            isa<GlobalVariable>(getUnderlyingObject(Operand)))
          Reads.insert(getUnderlyingObject(Operand));
      const auto *Call = dyn_cast<CallBase>(&I);
      const auto *Fill = dyn_cast<MemIntrinsic>(&I);
      if (Function *Callee = definedCallee(I))
        Reached.insert(Callee);
      else if (markerOf(I) == Marker::Read ||
               (Fill && IsOwn(Fill->getDest())) ||
               (isa<LoadInst>(I) && !isa<AllocaInst, GlobalVariable>(
                                        getUnderlyingObject(I.getOperand(0)))))
        Reads.insert(nullptr);
      else if (isa<StoreInst>(I) ? !IsOwn(getLoadStorePointerOperand(&I))
                                 : Call && !isArithmeticCall(*Call) &&
                                       !isOptimizerNote(*Call) &&
                                       markerOf(I) != Marker::Compute)
        return std::nullopt;
    }
  }
  return Reads.takeVector();
}

Function *Callees::summary(Function &F) {
  Callee &Entry = prepared(F);
  if (Entry.Summary)
    return Entry.Summary->get();
  if (!Entry.Body)
    return nullptr;
  Entry.Summary.emplace();
  ScratchFunction Result = summarize(F, *Entry.Body, *this);
  if (!Result)
    if (std::optional<std::vector<Value *>> Reads = readsWithoutWriting(F))
      Result = summarizeReader(F, *Reads);
  Entry.Summary = std::move(Result);
  return Entry.Summary->get();
}

void Callees::inlineInto(Function &F, bool Thorough) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (definedCallee(I) && !obstacle(I))
      Calls.push_back(cast<CallInst>(&I));
  unsigned Growth = 0;
  for (CallInst *Call : Calls) {
    Function &Callee = *Call->getCalledFunction();
    Function *Body = inlined(Callee, Thorough);
    if (!Body || (Growth > GrowthLimit[Thorough] &&
                  Body->getInstructionCount() > CalleeLimit[0] / 10))
      Body = summary(Callee);
    if (!Body || Growth > 2 * GrowthLimit[Thorough])
      continue;
    Growth += Body->getInstructionCount();
    Call->setCalledFunction(Body);
    InlineFunctionInfo Info;
    if (!InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess())
      Call->setCalledFunction(&Callee);
  }
}

} // namespace apb
