#include "Callees.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace apb {

/// In instructions: a callee after promotion, and all that one caller takes in.
static constexpr unsigned CalleeLimit = 300;
static constexpr unsigned GrowthLimit = 5000;
static constexpr unsigned DepthLimit = 12;

Callees::Callees(const Module &M) {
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

void promoteAllocas(Function &F, function_ref<bool(const AllocaInst &)> Keep) {
  DominatorTree Dominators(F);
  // Promoting a pointer can make what it points to promotable.
  for (;;) {
    SmallVector<AllocaInst *> Allocas;
    for (Instruction &I : F.getEntryBlock())
      if (auto *Alloca = dyn_cast<AllocaInst>(&I))
        if (!(Keep && Keep(*Alloca)) && isAllocaPromotable(Alloca))
          Allocas.push_back(Alloca);
    if (Allocas.empty())
      return;
    PromoteMemToReg(Allocas, Dominators);
  }
}

Function *Callees::prepared(Function &Callee, unsigned Depth) {
  // The entry is null while the callee is in work, which ends recursion.
  auto [Entry, IsNew] = Prepared.try_emplace(&Callee);
  if (!IsNew)
    return Entry->second.get();
  if (Callee.isDeclaration() || Callee.isInterposable() || Callee.isVarArg() ||
      Callee.callsFunctionThatReturnsTwice() || Depth > DepthLimit ||
      Callee.getInstructionCount() > 10 * CalleeLimit ||
      any_of(Callee, [](const BasicBlock &B) { return B.hasAddressTaken(); }))
    return nullptr;

  ValueToValueMapTy Map;
  ScratchFunction Copy(CloneFunction(&Callee, Map));
  // What can throw is a call that is not inlined, and so an obstacle anyway.
  for (BasicBlock &Block : *Copy)
    if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
      changeToCall(Invoke);
  removeUnreachableBlocks(*Copy);
  Copy->setPersonalityFn(nullptr);
  inlineInto(*Copy, Depth + 1);
  promoteAllocas(*Copy);
  if (Copy->getInstructionCount() > CalleeLimit)
    return nullptr;
  return (Prepared[&Callee] = std::move(Copy)).get();
}

std::string Callees::inlineInto(Function &F, unsigned Depth) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledFunction())
      Calls.push_back(Call);
  std::string First;
  unsigned Growth = 0;
  for (CallInst *Call : Calls) {
    Function &Callee = *Call->getCalledFunction();
    Function *Body = prepared(Callee, Depth);
    if (!Body || Growth > GrowthLimit)
      continue;
    Growth += Body->getInstructionCount();
    Call->setCalledFunction(Body);
    InlineFunctionInfo Info;
    if (!InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess())
      Call->setCalledFunction(&Callee);
    else if (First.empty())
      First = sourceName(Callee);
  }
  return First;
}

static bool isMathFunction(StringRef Name) {
  // lgamma is missing because it writes signgam.
  static const StringSet<> Names = {
      "abs",      "labs",     "llabs",   "acos",    "acosh",     "asin",
      "asinh",    "atan",     "atan2",   "atanh",   "cbrt",      "ceil",
      "cos",      "copysign", "cosh",    "erf",     "erfc",      "exp",
      "exp10",    "exp2",     "expm1",   "fabs",    "fdim",      "floor",
      "fma",      "fmax",     "fmin",    "fmod",    "hypot",     "ilogb",
      "ldexp",    "llrint",   "log",     "llround", "log10",     "log1p",
      "log2",     "logb",     "lrint",   "lround",  "nearbyint", "nextafter",
      "pow",      "rint",     "round",   "scalbn",  "remainder", "sin",
      "sinh",     "sqrt",     "tan",     "tanh",    "tgamma",    "trunc",
      "cabs",     "carg",     "cexp",    "clog",    "cpow",      "csqrt",
      "ccos",     "csin",     "conj",    "cimag",   "creal",     "__mulsc3",
      "__muldc3", "__divsc3", "__divdc3"};
  return Names.contains(Name) ||
         ((Name.ends_with("f") || Name.ends_with("l")) &&
          Names.contains(Name.drop_back()));
}

bool isArithmeticCall(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.isStrictFP() ||
      Call.getType()->isPointerTy() || Call.arg_empty() ||
      any_of(Call.args(),
             [](const Use &U) { return U->getType()->isPointerTy(); }))
    return false;
  if (Callee->isIntrinsic())
    return Call.doesNotAccessMemory() && !Call.mayHaveSideEffects();
  // Without its header, such a name may be the user's own function.
  return Call.doesNotThrow() && isMathFunction(Callee->getName());
}

bool isMarker(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::assume:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
    return true;
  default:
    return false;
  }
}

std::string sourceName(const Value &Global) {
  std::string Name = demangle(Global.getName());
  if (isa<Function>(Global))
    return Name.substr(0, Name.rfind('('));
  // A static variable of a C function is named "function.variable".
  auto [Outer, Inner] = StringRef(Name).split('.');
  return (Inner.empty() ? Outer : Inner.split('.').first).str();
}

} // namespace apb
