#include "UpdateForms.h"
#include "Passes.h"
#include "Uses.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace apb::check {

/// Whether \p Call is of an `operator[]`, by its mangled name.
static bool isSubscript(const Instruction &Call) {
  return calleeOf(Call).starts_with("_ZN") && calleeOf(Call).contains("ixE");
}

/// Whether the two compute the same, if memory does not change in between.
static bool areAlike(const Value *A, const Value *B, unsigned Depth = 0) {
  constexpr unsigned DepthLimit = 12;
  const auto *First = dyn_cast<Instruction>(A),
             *Second = dyn_cast<Instruction>(B);
  return A == B || (First && Second && Depth < DepthLimit &&
                    !isa<AllocaInst, PHINode>(First) &&
                    First->isSameOperationAs(Second) &&
                    (!isa<CallBase>(First) || isSubscript(*First) ||
                     cast<CallBase>(First)->doesNotAccessMemory()) &&
                    all_of(
                        zip(First->operands(), Second->operands()),
                        [&](auto Both) {
                          return areAlike(std::get<0>(Both), std::get<1>(Both),
                                          Depth + 1);
                        }));
}

/// How \p I combines its operand \p Number with the others.
static Update updateBy(const Instruction &I, unsigned Number) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return Update::Sum;
  case Instruction::Sub:
  case Instruction::FSub:
    return Number == 0 ? Update::Sum : Update::None;
  case Instruction::Mul:
  case Instruction::FMul:
    return Update::Product;
  case Instruction::And:
    return Update::And;
  case Instruction::Or:
    return Update::Or;
  case Instruction::Xor:
    return Update::Xor;
  default:
    break;
  }
  StringRef Callee = calleeOf(I);
  Callee.consume_front("llvm.");
  Callee = Callee.split('.').first;
  return Callee == "fmuladd" && Number == 2                  ? Update::Sum
         : is_contained({"maxnum", "fmax", "fmaxf"}, Callee) ? Update::Max
         : is_contained({"minnum", "fmin", "fminf"}, Callee) ? Update::Min
                                                             : Update::None;
}

/// For `if (e > x) x = e;`, where \p Own is the comparison's use of x.
static std::pair<Update, StoreInst *> findExtreme(const LoadInst &Load,
                                                  const Use &Own) {
  auto *Compare = cast<CmpInst>(Own.getUser());
  auto *Branch = Compare->hasOneUse()
                     ? dyn_cast<BranchInst>(Compare->user_back())
                     : nullptr;
  if (!Branch || Compare->isEquality() ||
      Branch->getSuccessor(0)->getSingleSuccessor() != Branch->getSuccessor(1))
    return {};
  auto Writes =
      make_filter_range(*Branch->getSuccessor(0), [](const Instruction &I) {
        return I.mayWriteToMemory();
      });
  auto *Store = hasSingleElement(Writes) ? dyn_cast<StoreInst>(&*Writes.begin())
                                         : nullptr;
  if (!Store ||
      !areAlike(Store->getPointerOperand(), Load.getPointerOperand()) ||
      !areAlike(Store->getValueOperand(),
                Compare->getOperand(1 - Own.getOperandNo())))
    return {};
  StringRef Relation = CmpInst::getPredicateName(Compare->getPredicate());
  return {Relation.contains('g') == (Own.getOperandNo() == 1) ? Update::Max
                                                              : Update::Min,
          Store};
}

static bool isTruthTest(const Value &V) {
  const auto *Compare = dyn_cast<ICmpInst>(&V);
  const auto *With =
      Compare ? dyn_cast<ConstantInt>(Compare->getOperand(1)) : nullptr;
  return With && With->isZero() && Compare->getPredicate() == CmpInst::ICMP_NE;
}

std::pair<Update, StoreInst *> findUpdate(LoadInst &Load) {
  Update Op = Update::None;
  for (Instruction *At = &Load; At->hasOneUse(); At = At->user_back()) {
    const Use &Own = *At->use_begin();
    Instruction *Next = At->user_back();
    if (auto *Store = dyn_cast<StoreInst>(Next))
      return Own.getOperandNo() == 0 && Store->isSimple() &&
                     areAlike(Store->getPointerOperand(),
                              Load.getPointerOperand())
                 ? std::pair(Op, Store)
                 : std::pair<Update, StoreInst *>();
    // A `bool` is converted on its way in and out.
    if (isTruthTest(*Next) && Load.getType()->isIntegerTy(8) &&
        (At == &Load ? Next->getName().starts_with("loadedv")
                     : Op == Update::And || Op == Update::Or))
      continue;
    if (isa<CmpInst>(Next) && At == &Load)
      return findExtreme(Load, Own);
    if (isa<ZExtInst, SExtInst, TruncInst, FPExtInst, FPTruncInst>(Next))
      continue;
    Update Step = updateBy(*Next, Own.getOperandNo());
    if (Step == Update::None || (Op != Update::None && Step != Op))
      break;
    Op = Step;
  }
  return {};
}

Update updateBy(const AtomicRMWInst &I) {
  StringRef Name = AtomicRMWInst::getOperationName(I.getOperation());
  return Name.ends_with("add") || Name.ends_with("sub") ? Update::Sum
         : Name.ends_with("max")                        ? Update::Max
         : Name.ends_with("min")                        ? Update::Min
         : Name == "and"                                ? Update::And
         : Name == "or"                                 ? Update::Or
         : Name == "xor"                                ? Update::Xor
                                                        : Update::None;
}

const Value *stepOf(const StoreInst &Store) {
  const Value *New = Store.getValueOperand();
  if (const auto *Narrowed = dyn_cast<TruncInst>(New))
    New = Narrowed->getOperand(0);
  const auto *Sum = dyn_cast<Instruction>(New);
  if (!Sum || Sum->getNumOperands() != 2 ||
      (!isa<GetElementPtrInst>(Sum) && Sum->getOpcode() != Instruction::Add &&
       Sum->getOpcode() != Instruction::Sub))
    return nullptr;
  const Value *Old = Sum->getOperand(0);
  if (isa<ZExtInst, SExtInst>(Old))
    Old = cast<Instruction>(Old)->getOperand(0);
  return isa<LoadInst>(Old) &&
                 areAlike(cast<LoadInst>(Old)->getPointerOperand(),
                          Store.getPointerOperand())
             ? Sum->getOperand(1)
             : nullptr;
}

static Value *withoutCasts(Value *V) {
  while (
      isa<ZExtInst, SExtInst, TruncInst, FPExtInst, FPTruncInst, SIToFPInst>(V))
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

/// \p V, if it is only the value of what \p Store assigns.
static LoadInst *oldValue(Value *V, const StoreInst &Store) {
  auto *Load = dyn_cast<LoadInst>(withoutCasts(V));
  return Load && Load->isSimple() &&
                 areAlike(Load->getPointerOperand(), Store.getPointerOperand())
             ? Load
             : nullptr;
}

/// For `x = Test ? Taken : Other`, where Test compares those two.
static UpdateParts findChoice(StoreInst &Store, Value *Test, Value *Taken,
                              Value *Other) {
  auto *Compare = dyn_cast<CmpInst>(Test);
  if (!Compare || Compare->isEquality())
    return {};
  for (unsigned Side : {0, 1}) {
    Value *First = Compare->getOperand(Side),
          *Second = Compare->getOperand(1 - Side);
    if (!areAlike(First, Taken) || !areAlike(Second, Other))
      continue;
    bool IsGreater =
        CmpInst::getPredicateName(Compare->getPredicate()).contains('g');
    for (auto [Compared, Chosen] :
         {std::pair(First, Taken), std::pair(Second, Other)})
      if (oldValue(Compared, Store))
        return {IsGreater == (Side == 0) ? Update::Max : Update::Min,
                {oldValue(Compared, Store), oldValue(Chosen, Store), &Store}};
  }
  return {};
}

UpdateParts findUpdate(StoreInst &Store) {
  Value *New = Store.getValueOperand();
  if (isa<ZExtInst>(New))
    New = cast<ZExtInst>(New)->getOperand(0);
  if (!Store.isSimple() || !New->hasOneUse())
    return {};
  if (auto *Choice = dyn_cast<SelectInst>(New))
    return findChoice(Store, Choice->getCondition(), Choice->getTrueValue(),
                      Choice->getFalseValue());
  auto *Merge = dyn_cast<PHINode>(New);
  if (!Merge || Merge->getNumIncomingValues() != 2)
    return {};
  BasicBlock *Second = Merge->getIncomingBlock(1),
             *Head = Second->getSinglePredecessor();
  auto *Branch = Head ? dyn_cast<BranchInst>(Head->getTerminator()) : nullptr;
  auto Writes = [&](const BasicBlock *Arm) {
    return Arm != Head && any_of(*Arm, [](const Instruction &I) {
             return I.mayWriteToMemory();
           });
  };
  if (!Branch || !Branch->isConditional() || any_of(Merge->blocks(), Writes))
    return {};
  if (Branch->getSuccessor(0) == Merge->getIncomingBlock(0))
    return findChoice(Store, Branch->getCondition(), Merge->getIncomingValue(0),
                      Merge->getIncomingValue(1));
  // `x = x && e` and `x = x || e`.
  Value *Tested = Branch->getCondition();
  if (isTruthTest(*Tested))
    Tested = cast<CmpInst>(Tested)->getOperand(0);
  auto *Early = dyn_cast<ConstantInt>(Merge->getIncomingValue(0));
  LoadInst *Old = oldValue(Tested, Store);
  if (!Early || !Old || Merge->getIncomingBlock(0) != Head ||
      !Merge->getType()->isIntegerTy(1) ||
      Branch->getSuccessor(Early->isZero() ? 0 : 1) != Second)
    return {};
  return {Early->isZero() ? Update::And : Update::Or, {Old, &Store}};
}

void expandExtremes(Function &F) {
  for (Instruction *Next : to_vector(make_filter_range(
           make_pointer_range(instructions(F)), IsaPred<CallBase>))) {
    auto *Call = cast<CallBase>(Next);
    StringRef Name = calleeOf(*Call);
    bool IsMax = Name.consume_front("_ZSt3maxI");
    // What is left starts with the letter of a built-in type.
    if ((!IsMax && !Name.consume_front("_ZSt3minI")) ||
        Name.substr(1) != "ERKT_S2_S2_" ||
        !StringRef("fdsilxhtjmy").contains(Name.front()) || !Call->hasOneUse())
      continue;
    if (auto *Invoke = dyn_cast<InvokeInst>(Call)) {
      BasicBlock *Rest = Invoke->getNormalDest();
      Call = changeToCall(Invoke);
      MergeBlockIntoPredecessor(Rest);
    }
    auto *Result = dyn_cast<LoadInst>(Call->user_back());
    if (!Result || Call->getNextNode() != Result)
      continue;
    IRBuilder<> At(Result);
    Value *A = At.CreateLoad(Result->getType(), Call->getArgOperand(0));
    Value *B = At.CreateLoad(Result->getType(), Call->getArgOperand(1));
    CmpInst::Predicate Less =
        A->getType()->isFloatingPointTy()          ? CmpInst::FCMP_OLT
        : StringRef("silx").contains(Name.front()) ? CmpInst::ICMP_SLT
                                                   : CmpInst::ICMP_ULT;
    Result->replaceAllUsesWith(At.CreateSelect(
        At.CreateCmp(Less, IsMax ? A : B, IsMax ? B : A), B, A));
    Result->eraseFromParent();
    Call->eraseFromParent();
  }
}

} // namespace apb::check
