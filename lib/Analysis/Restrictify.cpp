#include "apb/Analysis/Restrictify.h"
#include "GuardCode.h"
#include "InferredSource.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace apb {

static constexpr const char *PassName = "apb-restrictify";
/// In instructions. A larger nest is not worth a second copy.
static constexpr size_t SizeLimit = 3000;

/// Whether a store in \p L has another base than some other access.
static bool mayGain(const Loop &L) {
  SmallPtrSet<const Value *, 4> Bases;
  bool Stores = false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
        Bases.insert(getUnderlyingObject(Pointer));
        Stores |= isa<StoreInst>(I);
      }
  return Stores && Bases.size() > 1 && !all_of(Bases, isIdentifiedObject);
}

static bool isCandidate(Function &F) {
  if (F.isDeclaration() || F.hasOptNone() || F.hasOptSize() ||
      F.isPresplitCoroutine() || F.hasFnAttribute(Attribute::StrictFP) ||
      F.callsFunctionThatReturnsTwice())
    return false;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  // A loop's variables must be able to move to memory and back.
  for (const Loop *L : Loops.getLoopsInPreorder())
    for (const BasicBlock *Before : predecessors(L->getHeader()))
      if (L->getHeader()->isEHPad() ||
          !(isa<BranchInst, SwitchInst>(Before->getTerminator()) ||
            (isa<InvokeInst>(Before->getTerminator()) && !L->contains(Before))))
        return false;
  return any_of(Loops, [](const Loop *L) { return mayGain(*L); });
}

static bool canCopy(const Loop &L) {
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      ++Size;
      // Only the phis of its exits may use what it computes.
      for (const Use &U : I.uses())
        if (const auto *Phi = dyn_cast<PHINode>(U.getUser());
            !L.contains(Phi ? Phi->getIncomingBlock(U)
                            : cast<Instruction>(U.getUser())->getParent()))
          return false;
    }
  return Size <= SizeLimit && L.isSafeToClone();
}

namespace {
struct Version {
  /// The first is where the statement starts.
  std::vector<BasicBlock *> Blocks;
  DebugLoc Where;
  Separation Facts;
};
} // namespace

/// Returns the start of the copy.
static BasicBlock &copyNest(ArrayRef<BasicBlock *> Blocks) {
  ValueToValueMapTy Map;
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *Block : Blocks) {
    Copies.push_back(
        CloneBasicBlock(Block, Map, ".overlap", Block->getParent()));
    Map[Block] = Copies.back();
  }
  remapInstructionsInBlocks(Copies, Map);
  for (auto [Block, Copy] : zip(Blocks, Copies))
    for (BasicBlock *Next : successors(Block))
      if (!Map.count(Next))
        for (PHINode &Phi : Next->phis()) {
          Value *Old = Phi.getIncomingValueForBlock(Block);
          Phi.addIncoming(Map.count(Old) ? &*Map[Old] : Old, Copy);
        }
  return *Copies.front();
}

/// The scopes are declared at \p At, so they hold for one run of the nest.
static void addScopes(ArrayRef<Separation::Group> Groups, IRBuilder<> &At) {
  LLVMContext &Context = At.getContext();
  MDBuilder Make(Context);
  MDNode *Domain = Make.createAnonymousAliasScopeDomain(PassName);
  SmallVector<Metadata *> Scopes;
  for (size_t Count = 0; Count < Groups.size(); ++Count) {
    Scopes.push_back(Make.createAnonymousAliasScope(Domain));
    At.CreateNoAliasScopeDeclaration(MDNode::get(Context, Scopes.back()));
  }
  for (auto [Own, Scope] : zip(Groups, Scopes)) {
    SmallVector<Metadata *> Others;
    for (auto [Other, OtherScope] : zip(Groups, Scopes))
      if (&Other != &Own && (Own.IsWritten || Other.IsWritten))
        Others.push_back(OtherScope);
    for (Instruction *Access : Own.Accesses)
      for (auto [Kind, Added] :
           {std::pair(LLVMContext::MD_alias_scope, MDNode::get(Context, Scope)),
            {LLVMContext::MD_noalias, MDNode::get(Context, Others)}})
        Access->setMetadata(
            Kind, MDNode::concatenate(Access->getMetadata(Kind), Added));
  }
}

static void addVersion(const Version &Nest) {
  BasicBlock &Start = *Nest.Blocks.front();
  BasicBlock &Fallback = copyNest(Nest.Blocks);
  BasicBlock &Before = *Start.getSinglePredecessor();
  Before.getTerminator()->eraseFromParent();
  IRBuilder<> At(&Before);
  At.SetCurrentDebugLocation(Nest.Where);
  emitGuard(Nest.Facts, At, Fallback);
  addScopes(Nest.Facts.Groups, At);
  At.CreateBr(&Start);
  OptimizationRemarkEmitter(Start.getParent())
      .emit(
          OptimizationRemark(PassName, "Versioned", Nest.Where, &Start)
          << "nest has a version without aliasing, under a test of its ranges");
}

/// The outermost nests that can be versioned.
static std::vector<Version> findVersions(const SourceFunction &Source,
                                         Callees &Calls) {
  Surroundings Around(Source, Calls.Addresses);
  Provenance Pointers(Calls.Addresses);
  std::vector<Version> Found;
  const Loop *Last = nullptr;
  for (const SourceLoop &Next : Source.Loops) {
    const Loop *L = Around.loopOf(Next);
    if (!L || (Last && Last->contains(L)) || !canCopy(*L))
      continue;
    std::optional<Separation> Facts =
        separateNest(Next, Around, Calls, Pointers);
    if (!Facts)
      continue;
    Last = L;
    Found.push_back({{Next.Start}, L->getStartLoc(), std::move(*Facts)});
    append_range(Found.back().Blocks, L->blocks());
  }
  return Found;
}

PreservedAnalyses RestrictifyPass::run(Module &M, ModuleAnalysisManager &) {
  auto Candidates =
      to_vector(make_pointer_range(make_filter_range(M, isCandidate)));
  if (Candidates.empty())
    return PreservedAnalyses::all();
  Exposure Addresses;
  Callees Calls(M, Addresses, /*StrictAliasing=*/false);
  for (Function *F : Candidates) {
    InferredSource Inferred(*F);
    for (const Version &Nest : findVersions(Inferred.Source, Calls))
      addVersion(Nest);
    promoteAllocas(*F);
  }
  return PreservedAnalyses::none();
}

} // namespace apb
