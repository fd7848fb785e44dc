#include "Simplify.h"
#include "Library.h"
#include "Markers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace apb {

static constexpr StringLiteral ScratchAttribute = "apb.scratch";
/// In blocks. A longer way to a stop is ordinary code.
static constexpr size_t ErrorPathLimit = 32;

ScratchFunction makeScratch(Function *F) {
  F->addFnAttr(ScratchAttribute);
  return ScratchFunction(F);
}

bool isScratch(const Function &F) { return F.hasFnAttribute(ScratchAttribute); }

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

/// Whether nothing changes memory from the start of \p First to \p Load.
static bool isQuietSince(const BasicBlock &First, const LoadInst &Load) {
  for (const Instruction *I = &Load; I != &First.front();) {
    const BasicBlock *Before = I->getParent()->getSinglePredecessor();
    I = I->getPrevNode() || !Before ? I->getPrevNode()
                                    : Before->getTerminator();
    if (!I || I->mayHaveSideEffects())
      return false;
  }
  return true;
}

/// Moves \p Load to the ends of the blocks that choose its address. \p Moved
/// has the values of the loads that went there before.
static bool loadBeforeChoice(LoadInst &Load,
                             DenseMap<PHINode *, PHINode *> &Moved) {
  auto *Choice = dyn_cast<PHINode>(Load.getPointerOperand());
  // A pointer that walks through an array is computed from itself.
  if (!Choice || !Load.isSimple() ||
      !all_of(Choice->users(), IsaPred<LoadInst, PHINode>) ||
      !isQuietSince(*Choice->getParent(), Load) ||
      any_of(Choice->blocks(), [](const BasicBlock *From) {
        return !From->getSingleSuccessor();
      }))
    return false;
  PHINode *&Result = Moved[Choice];
  if (!Result && Load.getParent() == Choice->getParent()) {
    Result = PHINode::Create(Load.getType(), 2, "", Choice->getIterator());
    Result->setDebugLoc(Load.getDebugLoc());
    for (auto [Address, From] :
         zip(Choice->incoming_values(), Choice->blocks())) {
      Instruction *Early = Load.clone();
      Early->setOperand(0, Address);
      Early->insertBefore(From->getTerminator()->getIterator());
      Result->addIncoming(Early, From);
    }
  }
  if (!Result || Result->getType() != Load.getType())
    return false;
  Load.replaceAllUsesWith(Result);
  Load.eraseFromParent();
  return true;
}

void loadBeforeChoices(Function &F) {
  DenseMap<PHINode *, PHINode *> Moved;
  // Each round takes a load through one more `std::min` or `std::max`.
  bool Changed = true;
  for (int Round = 0; Changed && Round < 4; ++Round) {
    Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Load = dyn_cast<LoadInst>(&I))
        Changed |= loadBeforeChoice(*Load, Moved);
  }
  for (BasicBlock &Block : reverse(F))
    for (PHINode &Choice : make_early_inc_range(Block.phis()))
      if (Moved.contains(&Choice) && Choice.use_empty())
        Choice.eraseFromParent();
}

/// C++20 makes `!(a == b)` of `a != b`.
static void dropNegations(Function &F) {
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    Value *Flag = nullptr;
    if (Branch && Branch->isConditional() &&
        PatternMatch::match(Branch->getCondition(),
                            PatternMatch::m_Not(PatternMatch::m_Value(Flag)))) {
      auto *Negation = dyn_cast<Instruction>(Branch->getCondition());
      Branch->setCondition(Flag);
      Branch->swapSuccessors();
      if (Negation && Negation->use_empty())
        Negation->eraseFromParent();
    }
  }
}

void promoteLocals(Function &F) {
  promoteAllocas(F);
  dropNegations(F);
  if (none_of(F.getEntryBlock(), IsaPred<AllocaInst>))
    return;
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return TargetIRAnalysis(); });
  Analyses.registerPass([] { return AssumptionAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  SROAPass(SROAOptions::PreserveCFG).run(F, Analyses);
}

std::optional<std::string> stopAfter(const BasicBlock &Block) {
  SmallSetVector<const BasicBlock *, 8> Path;
  Path.insert(&Block);
  std::optional<std::string> Callee;
  for (size_t Next = 0; Next < Path.size(); ++Next) {
    const Instruction *End = Path[Next]->getTerminator();
    if (isa<ReturnInst>(End) || Path.size() > ErrorPathLimit)
      return std::nullopt;
    for (const Instruction &I : *Path[Next])
      if (const auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->doesNotReturn() && !Callee)
        Callee = sourceName(*Call->getCalledOperand());
    for (const BasicBlock *After : successors(Path[Next]))
      if (!After->isEHPad())
        Path.insert(After);
  }
  return Callee == "__cxa_throw" ? "throw" : Callee;
}

void replaceByCheck(BranchInst &Branch, unsigned Stop, StringRef Callee) {
  IRBuilder<> At(&Branch);
  Value *Taken = Branch.getCondition();
  addMarker(At, Marker::Check, {Stop == 0 ? At.CreateNot(Taken) : Taken},
            Callee);
  Branch.getSuccessor(Stop)->removePredecessor(Branch.getParent());
  At.CreateBr(Branch.getSuccessor(1 - Stop));
  Branch.eraseFromParent();
}

} // namespace apb
