// What an access names, and whether it is part of an update.

#include "Passes.h"
#include "Uses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace apb::check {

std::string nameOf(const Value &Pointer, const Model &Known) {
  if (uint32_t Number = labelOf(Pointer, Label::Variable))
    return Known.Variables[Number].Name;
  if (const auto *Step = dyn_cast<GEPOperator>(&Pointer)) {
    std::string Base = nameOf(*Step->getPointerOperand(), Known);
    // LLVM numbers values of the same name.
    StringRef Member = Step->getName();
    while (!Member.empty() && !Known.Members.contains(Member))
      Member = isDigit(Member.back()) ? Member.drop_back() : "";
    if (Member.empty() || !Step->getSourceElementType()->isStructTy())
      return Base;
    const Value *Holder = Step->getPointerOperand();
    return Base.empty() || Base == "this"
               ? Member.str()
               : Base +
                     (Holder->getName().starts_with("arrayidx") ? "[]."
                      : isa<LoadInst>(Holder) &&
                              labelOf(
                                  *cast<LoadInst>(Holder)->getPointerOperand(),
                                  Label::Variable) != 0
                          ? "->"
                          : ".") +
                     Member.str();
  }
  if (const auto *Load = dyn_cast<LoadInst>(&Pointer))
    return nameOf(*Load->getPointerOperand(), Known);
  // As `v[i]` and `*it` do.
  if (const auto *Call = dyn_cast<CallBase>(&Pointer))
    return Call->arg_size() > 0 &&
                   Call->getArgOperand(0)->getType()->isPointerTy() &&
                   !calleeOf(*Call).starts_with("__kmpc")
               ? nameOf(*Call->getArgOperand(0), Known)
               : "";
  // A parameter that Clang has made for a captured variable.
  auto [Name, Suffix] = Pointer.getName().split(".addr");
  return isa<AllocaInst>(Pointer) && Pointer.getName().contains(".addr") &&
                 !Name.starts_with(".")
             ? Name.str()
             : "";
}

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
                    (!isa<CallBase>(First) || isSubscript(*First)) &&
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

/// The store that the value of \p Load, and nothing else, goes back to.
static std::pair<Update, StoreInst *> findUpdate(LoadInst &Load) {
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

static Update updateBy(const AtomicRMWInst &I) {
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

static void draft(Function &F, Model &Known) {
  auto FactsOf = [&](const Instruction &I) -> SiteFacts & {
    return Known.Sites[labelOf(I, Label::Draft)].Facts;
  };
  bool IsUsers = F.getSubprogram() &&
                 Known.Files.contains(F.getSubprogram()->getFilename());
  for (Instruction &I : instructions(F))
    if (const Value *Pointer = pointerOf(I))
      setLabel(I, Label::Draft,
               Known.addSite({.Name = IsUsers ? nameOf(*Pointer, Known) : ""}));
  for (Instruction &I : instructions(F)) {
    if (auto *Change = dyn_cast<AtomicRMWInst>(&I);
        Change && Change->use_empty()) {
      FactsOf(I).Op = updateBy(*Change);
      FactsOf(I).Flags |=
          Change->isFloatingPointOperation() ? SiteFacts::Rounds : 0;
    }
    if (auto *Store = dyn_cast<StoreInst>(&I))
      FactsOf(I).Flags |=
          (isa<Constant>(Store->getValueOperand()) ? SiteFacts::StoresConstant
                                                   : 0) |
          (isa_and_nonnull<Constant>(stepOf(*Store)) ? SiteFacts::Steps : 0);
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    if (Load->getName().starts_with("bf.load") && Load->hasOneUse() &&
        Load->user_back()->hasOneUse() &&
        Load->user_back()->user_back()->getName().starts_with("bf.set"))
      FactsOf(I).Flags |= SiteFacts::Preserves;
    else if (auto [Op, Store] = findUpdate(*Load); Op != Update::None)
      for (SiteFacts *Part : {&FactsOf(I), &FactsOf(*Store)}) {
        Part->Op = Op;
        Part->Flags |= Load->getType()->isFloatingPointTy() && Op < Update::And
                           ? SiteFacts::Rounds
                           : 0;
      }
  }
}

void draftSites(Module &M, Model &Known) {
  for (Function &F : M)
    draft(F, Known);
}

} // namespace apb::check
