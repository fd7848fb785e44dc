#include "Reductions.h"
#include "Callees.h"
#include "Library.h"
#include "Markers.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace apb {

static bool writesMemory(const Instruction &I) {
  return isa<StoreInst, MemIntrinsic>(I) || markerOf(I) == Marker::Write;
}

bool sameComputation(const Value *A, const Value *B, unsigned Depth) {
  if (A == B)
    return true;
  const auto *X = dyn_cast<Instruction>(A);
  const auto *Y = dyn_cast<Instruction>(B);
  if (!X || !Y || Depth > 12 || isa<PHINode, AllocaInst, FreezeInst>(X) ||
      isAllocation(*X) || !X->isSameOperationAs(Y))
    return false;
  // Nothing may be stored between the two loads.
  if (isa<LoadInst>(X)) {
    if (Y->getParent() == X->getParent() && Y->comesBefore(X))
      std::swap(X, Y);
    if (Y->getParent() != X->getParent() &&
        Y->getParent()->getSinglePredecessor() != X->getParent())
      return false;
    for (const Instruction *I = X; I != Y;
         I = I->isTerminator() ? &Y->getParent()->front() : I->getNextNode())
      if (writesMemory(*I))
        return false;
  }
  return all_of(zip(X->operands(), Y->operands()), [&](const auto &Pair) {
    return sameComputation(std::get<0>(Pair), std::get<1>(Pair), Depth + 1);
  });
}

static bool hasNoEffect(const BasicBlock &Block) {
  return none_of(Block, [](const Instruction &I) {
    return writesMemory(I) ||
           markerOf(I).value_or(Marker::Place) != Marker::Place ||
           isAllocation(I) || isFree(I);
  });
}

namespace {
class Matcher {
public:
  Matcher(const Instruction &Head, const SourceType &Type,
          const ValueSet &LivePhis, const DominatorTree &Dominators)
      : Head(Head), Type(Type), LivePhis(LivePhis), Dominators(Dominators) {}

  std::optional<Reduction> run(const Value &Next,
                               const StoreInst *Last = nullptr) {
    // A comparison tests a partial result; all other users hold one.
    Found.Partial.insert(&Head);
    SmallSetVector<const CmpInst *, 4> Tests;
    for (size_t I = 0; I < Found.Partial.size(); ++I)
      for (const User *U : Found.Partial[I]->users()) {
        if (U == Last || (isa<PHINode>(U) && !Last && !LivePhis.contains(U)))
          continue;
        const auto *Test = dyn_cast<CmpInst>(U);
        const auto *Branch = dyn_cast<BranchInst>(U);
        if (Test && !isTruthOf(*Test))
          Tests.insert(Test);
        else if (!Branch)
          Found.Partial.insert(U);
        else if (!matchShortCircuit(*Branch))
          return std::nullopt;
      }
    bool Matches =
        Found.Partial.contains(&Next) &&
        all_of(Tests,
               [&](const CmpInst *Test) { return matchExtreme(*Test); }) &&
        all_of(drop_begin(Found.Partial), [&](const Value *V) {
          return matchStep(cast<Instruction>(*V));
        });
    bool Logical = Found.Operator == "&&" || Found.Operator == "||";
    bool Extreme = Found.Operator == "min" || Found.Operator == "max";
    if (!Matches || Found.Operator.empty() || (NeedsLogic && !Logical) ||
        (Misread && Extreme))
      return std::nullopt;
    return std::move(Found);
  }

private:
  bool isPartial(const Value *V) const { return Found.Partial.contains(V); }
  bool isBoolean() const { return Type.Is == SourceType::Kind::Boolean; }

  static bool isTruthOf(const CmpInst &Test) {
    return Test.getPredicate() == CmpInst::ICMP_NE &&
           match(Test.getOperand(1), m_Zero());
  }

  bool use(StringRef Operator) {
    if (isBoolean() && (Operator == "&" || Operator == "|"))
      Operator = Operator == "&" ? "&&" : "||";
    if (Found.Operator.empty())
      Found.Operator = Operator;
    bool IsLogical = Operator == "&&" || Operator == "||";
    return Found.Operator == Operator &&
           (IsLogical ? Head.getType()->isIntegerTy() : !isBoolean());
  }

  /// One edge of \p Branch gives a phi its answer; the other computes it.
  bool matchShortCircuit(const BranchInst &Branch) {
    for (unsigned Side : {0, 1}) {
      const BasicBlock *Merge = Branch.getSuccessor(Side);
      const BasicBlock *Rest = Branch.getSuccessor(1 - Side);
      SmallVector<const PHINode *> Phis = livePhis(*Merge);
      if (Phis.size() != 1 || !Rest->getSinglePredecessor() ||
          !Phis[0]->getType()->isIntegerTy(1))
        continue;
      const auto *Answer = dyn_cast<ConstantInt>(
          Phis[0]->getIncomingValueForBlock(Branch.getParent()));
      SmallVector<BasicBlock *> Region;
      Dominators.getDescendants(const_cast<BasicBlock *>(Rest), Region);
      auto StaysInside = [&](const BasicBlock *Block) {
        return hasNoEffect(*Block) &&
               all_of(successors(Block), [&](const BasicBlock *To) {
                 return To == Merge || (is_contained(Region, To) &&
                                        !Dominators.dominates(To, Block));
               });
      };
      if (!Answer || Answer->isOne() != (Side == 0) ||
          !all_of(Region, StaysInside))
        continue;
      append_range(Found.Skipped, Region);
      Found.Partial.insert(Phis[0]);
      Explained.insert({Phis[0], Branch.getParent()});
      for (const BasicBlock *Block : Region)
        Explained.insert({Phis[0], Block});
      return use(Side == 0 ? "||" : "&&");
    }
    return false;
  }

  SmallVector<const PHINode *> livePhis(const BasicBlock &Block) const {
    SmallVector<const PHINode *> Phis;
    for (const PHINode &Phi : Block.phis())
      if (LivePhis.contains(&Phi))
        Phis.push_back(&Phi);
    return Phis;
  }

  /// Looks through conversions that keep a value of the variable's type.
  const Value *unwidened(const Value *V) const {
    while (isa<FPExtInst>(V) ||
           (Type.Signed ? isa<SExtInst>(V) : isa<ZExtInst>(V)))
      V = cast<Instruction>(V)->getOperand(0);
    return V;
  }

  /// Whether \p V has a value that the variable can hold.
  bool fitsVariable(const Value *V) const {
    unsigned Bits = Head.getType()->getScalarSizeInBits();
    if (const auto *Constant = dyn_cast<ConstantInt>(V))
      return Type.Signed ? Constant->getValue().isSignedIntN(Bits)
                         : Constant->getValue().isIntN(Bits);
    return unwidened(V)->getType()->getScalarSizeInBits() <= Bits;
  }

  /// \p Choice is \p IfTrue where \p Test holds, and \p IfFalse elsewhere.
  bool matchChoice(const CmpInst &Test, const Instruction &Choice,
                   const Value *IfTrue, const Value *IfFalse) {
    CmpInst::Predicate P = Test.getPredicate();
    const Value *New = Test.getOperand(0);
    const Value *Old = Test.getOperand(1);
    if (isPartial(New)) {
      std::swap(New, Old);
      P = CmpInst::getSwappedPredicate(P);
    }
    if (isPartial(IfTrue)) {
      std::swap(IfTrue, IfFalse);
      P = CmpInst::getInversePredicate(P);
    }
    bool Promoted = Old->getType() != Head.getType();
    bool SignAgrees = isa<FCmpInst>(Test) ||
                      CmpInst::isSigned(P) == Type.Signed ||
                      (Promoted && !Type.Signed);
    if (isPartial(New) || isPartial(IfTrue) || !SignAgrees ||
        !fitsVariable(New) || unwidened(Old) != unwidened(IfFalse) ||
        !sameComputation(unwidened(New), unwidened(IfTrue)))
      return false;
    bool Greater =
        is_contained({CmpInst::ICMP_SGT, CmpInst::ICMP_SGE, CmpInst::ICMP_UGT,
                      CmpInst::ICMP_UGE, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE,
                      CmpInst::FCMP_UGT, CmpInst::FCMP_UGE},
                     P);
    bool Less =
        is_contained({CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_ULT,
                      CmpInst::ICMP_ULE, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
                      CmpInst::FCMP_ULT, CmpInst::FCMP_ULE},
                     P);
    Found.Ordered |= isa<FCmpInst>(Test) && !Test.hasAllowReassoc();
    if (const auto *Phi = dyn_cast<PHINode>(&Choice))
      for (const BasicBlock *From : Phi->blocks())
        if (Phi->getIncomingValueForBlock(From) == IfTrue &&
            (From == Test.getParent() ||
             From->getSinglePredecessor() == Test.getParent()))
          Explained.insert({Phi, From});
    Explained.insert({&Choice, nullptr});
    return (Greater || Less) && use(Greater ? "max" : "min");
  }

  /// Whether \p Test only picks the larger or smaller of two values.
  bool matchExtreme(const CmpInst &Test) {
    return all_of(Test.users(), [&](const User *U) {
      if (const auto *Select = dyn_cast<SelectInst>(U))
        return matchChoice(Test, *Select, Select->getTrueValue(),
                           Select->getFalseValue());
      const auto *Branch = dyn_cast<BranchInst>(U);
      if (!Branch || Branch->getParent() != Test.getParent())
        return false;
      // Each side is one block without effects, or none.
      std::array<const BasicBlock *, 2> Last{};
      std::array<const BasicBlock *, 2> Merge{};
      for (unsigned Side : {0, 1}) {
        const BasicBlock *Arm = Branch->getSuccessor(Side);
        bool IsArm = Arm->getSinglePredecessor() && hasNoEffect(*Arm) &&
                     Arm->getSingleSuccessor() && isHarmless(*Arm, Test);
        Last[Side] = IsArm ? Arm : Branch->getParent();
        Merge[Side] = IsArm ? Arm->getSingleSuccessor() : Arm;
      }
      return Merge[0] == Merge[1] &&
             all_of(livePhis(*Merge[0]), [&](const PHINode *Phi) {
               const Value *IfTrue = Phi->getIncomingValueForBlock(Last[0]);
               const Value *IfFalse = Phi->getIncomingValueForBlock(Last[1]);
               return IfTrue == IfFalse ||
                      matchChoice(Test, *Phi, IfTrue, IfFalse);
             });
    });
  }

  /// Whether \p Arm may run in other iterations than it did: all that it reads
  /// and divides, the test has too.
  static bool isHarmless(const BasicBlock &Arm, const CmpInst &Test) {
    return all_of(Arm, [&](const Instruction &I) {
      return !(isa<LoadInst>(I) || I.isIntDivRem()) ||
             any_of(*Test.getParent(), [&](const Instruction &Before) {
               return sameComputation(&Before, &I);
             });
    });
  }

  /// A value that replaces the partial result: `if (x) found = 1`.
  bool matchAssignment(const Value *V) {
    const auto *Constant = dyn_cast<ConstantInt>(V);
    return Constant && (Constant->isZero() || Constant->isOne()) &&
           use(Constant->isZero() ? "&&" : "||");
  }

  bool matchCall(const CallBase &Call) {
    if (!isArithmeticCall(Call))
      return false;
    Found.Ordered |= isa<FPMathOperator>(Call) && !Call.hasAllowReassoc();
    if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
      return Extreme->isSigned() == Type.Signed &&
             Call.getType() == Head.getType() &&
             use(ICmpInst::isLT(Extreme->getPredicate()) ? "min" : "max");
    switch (Call.getIntrinsicID()) {
    case Intrinsic::fmuladd:
      return isPartial(Call.getArgOperand(2)) && use("+");
    case Intrinsic::maxnum:
      return use("max");
    case Intrinsic::minnum:
      return use("min");
    default:
      return false;
    }
  }

  bool matchOperator(const BinaryOperator &Op) {
    Found.Ordered |= isa<FPMathOperator>(Op) && !Op.hasAllowReassoc();
    switch (Op.getOpcode()) {
    case Instruction::Sub:
    case Instruction::FSub:
      return isPartial(Op.getOperand(0)) && use("+");
    case Instruction::Add:
    case Instruction::FAdd:
      return use("+");
    case Instruction::Mul:
    case Instruction::FMul:
      return use("*");
    case Instruction::And:
      return use("&");
    case Instruction::Or:
      return use("|");
    case Instruction::Xor:
      return use("^");
    default:
      return false;
    }
  }

  /// Whether \p I turns one partial result into the next.
  bool matchStep(const Instruction &I) {
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      return Phi->getParent() != Head.getParent() &&
             all_of(Phi->incoming_values(), [&](const Use &U) {
               return Explained.contains({Phi, Phi->getIncomingBlock(U)})
                          ? !isPartial(U)
                          : isPartial(U) || matchAssignment(U);
             });
    if (const auto *Select = dyn_cast<SelectInst>(&I))
      return Explained.contains({Select, nullptr}) ||
             (!isPartial(Select->getCondition()) &&
              all_of(drop_begin(Select->operands()), [&](const Use &U) {
                return isPartial(U) || matchAssignment(U);
              }));
    if (count_if(I.operands(), [&](const Use &U) { return isPartial(U); }) != 1)
      return false;
    if (isa<ICmpInst>(I) || I.getType()->isIntegerTy(1)) {
      NeedsLogic = true;
      return isa<ICmpInst>(I) || (isa<TruncInst>(I) && isBoolean());
    }
    if (isa<SExtInst, ZExtInst, TruncInst, FPExtInst, FPTruncInst>(I)) {
      // Sums do not care how a value is widened, but comparisons do.
      Misread |= Type.Signed ? isa<ZExtInst>(I) : isa<SExtInst>(I);
      return I.getType()->getScalarSizeInBits() >=
             Head.getType()->getScalarSizeInBits();
    }
    if (const auto *Call = dyn_cast<CallBase>(&I))
      return matchCall(*Call);
    return isa<BinaryOperator>(I) && matchOperator(cast<BinaryOperator>(I));
  }

  const Instruction &Head;
  const SourceType &Type;
  const ValueSet &LivePhis;
  const DominatorTree &Dominators;
  Reduction Found;
  /// Operands of phis and selects that a matched pattern accounts for.
  DenseSet<std::pair<const Value *, const BasicBlock *>> Explained;
  bool NeedsLogic = false;
  bool Misread = false;
};
} // namespace

std::optional<Reduction> matchReduction(const PHINode &Head, const Value &Next,
                                        const SourceType &Type,
                                        const ValueSet &LivePhis,
                                        const DominatorTree &Dominators) {
  if (!is_contained({SourceType::Kind::Integer, SourceType::Kind::Boolean,
                     SourceType::Kind::Floating},
                    Type.Is))
    return std::nullopt;
  return Matcher(Head, Type, LivePhis, Dominators).run(Next);
}

std::optional<Reduction> matchUpdate(const LoadInst &Load,
                                     const StoreInst &Store,
                                     const SourceType &Type,
                                     const DominatorTree &Dominators) {

  std::optional<Reduction> Found = Matcher(Load, Type, ValueSet(), Dominators)
                                       .run(*Store.getValueOperand(), &Store);
  // With a comparison or a choice, the old value would decide what else runs.
  if (!Found || Found->Partial.contains(Store.getPointerOperand()) ||
      any_of(Found->Partial, [](const Value *V) {
        return isa<PHINode, SelectInst, CmpInst>(V) ||
               any_of(V->users(), IsaPred<CmpInst>);
      }))
    return std::nullopt;
  return Found;
}

} // namespace apb
