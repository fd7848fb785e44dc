#include "Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace apb::check {

/// In instructions. A library's functions are inlined more readily, so that
/// their accesses get the user's lines.
static constexpr unsigned SmallFunction = 30, SmallLibraryFunction = 200;

static bool isWorthInlining(Function &Callee, const Model &Known) {
  const DISubprogram *Source = Callee.getSubprogram();
  bool IsLibrary = Source && !Known.Files.contains(Source->getFilename());
  // A region's variables must be born after the region has begun.
  bool IsRegion =
      Callee.getName().starts_with("__omp_offloading") ||
      Callee.getName().contains(".omp_task_entry.") ||
      (Callee.arg_size() > 1 && Callee.getArg(1)->getName() == ".bound_tid.");
  return !Callee.isDeclaration() && !IsRegion &&
         isInlineViable(Callee).isSuccess() &&
         (Callee.hasFnAttribute(Attribute::AlwaysInline) ||
          Callee.getInstructionCount() <=
              (IsLibrary ? SmallLibraryFunction : SmallFunction));
}

/// The stores of an iterator's `++` step the loop at \p Site.
static void markSteps(CallBase &Call, uint32_t Site, Model &Known) {
  ValueToValueMapTy Copies;
  Function *Own = CloneFunction(Call.getCalledFunction(), Copies);
  for (Instruction &I : instructions(*Own))
    if (isa<StoreInst>(I))
      setLabel(
          I, Label::Draft,
          Known.addSite({.Facts = {.Flags = SiteFacts::Counts, .Loop = Site}}));
  Call.setCalledFunction(Own);
}

static void promote(Function &F) {
  FunctionAnalysisManager Results;
  Results.registerPass([] { return DominatorTreeAnalysis(); });
  Results.registerPass([] { return AssumptionAnalysis(); });
  Results.registerPass([] { return TargetIRAnalysis(); });
  Results.registerPass([] { return PassInstrumentationAnalysis(); });
  SROAPass(SROAOptions::PreserveCFG).run(F, Results);
}

/// Linking must not choose a library's uninstrumented version of a function,
/// nor give the runtime an instrumented one.
static void keepOwnVersions(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    if (F.hasAvailableExternallyLinkage() || F.hasLinkOnceLinkage() ||
        F.hasWeakODRLinkage()) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setComdat(nullptr);
    }
    F.removeFnAttr(Attribute::Memory);
    for (User *Next : F.users())
      if (auto *Call = dyn_cast<CallBase>(Next))
        Call->removeFnAttr(Attribute::Memory);
  }
}

void simplify(Module &M, Model &Known) {
  keepOwnVersions(M);
  std::vector<Function *> CalleesFirst;
  {
    CallGraph Calls(M);
    for (auto Cycle = scc_begin(&Calls); !Cycle.isAtEnd(); ++Cycle)
      for (const CallGraphNode *Node : *Cycle)
        if (Node->getFunction() && !Node->getFunction()->isDeclaration())
          CalleesFirst.push_back(Node->getFunction());
  }
  DenseSet<const Function *> Inlined;
  for (Function *F : CalleesFirst) {
    std::vector<CallBase *> Calls;
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Inlined.contains(Call->getCalledFunction()))
        Calls.push_back(Call);
    for (CallBase *Call : Calls) {
      if (uint32_t Site = labelOf(*Call, Label::Steps))
        markSteps(*Call, Site, Known);
      InlineFunctionInfo Scratch;
      InlineFunction(*Call, Scratch);
    }
    removeUnreachableBlocks(*F);
    promote(*F);
    if (isWorthInlining(*F, Known))
      Inlined.insert(F);
  }
  for (Function &F : make_early_inc_range(M))
    if (F.hasLocalLinkage() && F.use_empty())
      F.eraseFromParent();
  for (CallBase *Pin : callsOf(M, PinFunction))
    Pin->eraseFromParent();
}

} // namespace apb::check
