#include "Selections.h"
#include "Library.h"
#include "Markers.h"

using namespace llvm;

namespace apb {

ValueSet oldValuesOf(const Input &In) {
  ValueSet Found;
  Found.insert(In.Head);
  const BasicBlock *Header = cast<PHINode>(In.Head)->getParent();
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const User *U : Found[Next]->users())
      if (isa<PHINode>(U) && cast<PHINode>(U)->getParent() != Header)
        Found.insert(U);
  return Found;
}

static bool hasEffect(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? !isArithmeticCall(*Call) && markerOf(I) != Marker::Place
              : I.mayWriteToMemory();
}

/// Whether \p In is assigned in \p Update alone.
static bool isAssignedOnlyIn(const Input &In, const BasicBlock &Update,
                             const ValueSet &Old) {
  return In.Writes == 1 && Old.contains(In.Next) &&
         all_of(drop_begin(Old), [&](const Value *V) {
           const auto &Phi = *cast<PHINode>(V);
           return all_of(Phi.incoming_values(), [&](const Use &U) {
             return Old.contains(U) != (Phi.getIncomingBlock(U) == &Update);
           });
         });
}

/// The one comparison that \p Old goes into, perhaps widened; or null.
static const CmpInst *onlyTest(const ValueSet &Old, bool Signed,
                               unsigned &Operand) {
  const CmpInst *Test = nullptr;
  for (const Value *V : Old)
    for (const Use &Direct : V->uses()) {
      const Use *U = &Direct;
      const User *Next = U->getUser();
      if (isa<PHINode>(Next))
        continue;
      if (Next->hasOneUse() &&
          (isa<FPExtInst>(Next) ||
           (Signed ? isa<SExtInst>(Next) : isa<ZExtInst>(Next))))
        U = &*Next->use_begin();
      if (Test || !isa<CmpInst>(U->getUser()))
        return nullptr;
      Test = cast<CmpInst>(U->getUser());
      Operand = U->getOperandNo();
    }
  return Test;
}

/// \p P in C. A comparison that holds for NaN selects nothing definite.
static StringRef operatorOf(CmpInst::Predicate P) {
  switch (CmpInst::isIntPredicate(P) ? ICmpInst::getSignedPredicate(P) : P) {
  case CmpInst::ICMP_SLT:
  case CmpInst::FCMP_OLT:
    return "<";
  case CmpInst::ICMP_SLE:
  case CmpInst::FCMP_OLE:
    return "<=";
  case CmpInst::ICMP_SGT:
  case CmpInst::FCMP_OGT:
    return ">";
  case CmpInst::ICMP_SGE:
  case CmpInst::FCMP_OGE:
    return ">=";
  default:
    return "";
  }
}

/// Whether \p Test compares \p Stored, as a type that is \p Signed or not
/// would.
static bool comparesNewValue(const CmpInst &Test, unsigned OldOperand,
                             const Value *Stored, bool Signed) {
  const Value *New = Test.getOperand(1 - OldOperand);
  const auto *Widened = dyn_cast<CastInst>(Test.getOperand(OldOperand));
  if (Widened) {
    const auto *Other = dyn_cast<CastInst>(New);
    if (!Other || Other->getOpcode() != Widened->getOpcode())
      return false;
    New = Other->getOperand(0);
  }
  return (isa<FCmpInst>(Test) || isa_and_nonnull<ZExtInst>(Widened) ||
          Test.isSigned() == Signed) &&
         sameComputation(New, Stored);
}

std::optional<Selection> matchSelection(const Input &Best,
                                        const IsolatedLoop &Code,
                                        const ValueSet &Used,
                                        const ValueSet &Live) {
  ValueSet Old = oldValuesOf(Best);
  unsigned Operand = 0;
  const CmpInst *Test = onlyTest(Old, Best.Variable->Type->Signed, Operand);
  const auto *Branch = Test && Test->hasOneUse()
                           ? dyn_cast<BranchInst>(Test->user_back())
                           : nullptr;
  if (!Branch || Best.Writes != 1 ||
      !comparesNewValue(*Test, Operand, Best.Stored.front(),
                        Best.Variable->Type->Signed))
    return std::nullopt;

  for (unsigned Side : {0, 1}) {
    const BasicBlock *Update = Branch->getSuccessor(Side);
    const BasicBlock *Merge = Update->getSingleSuccessor();
    // The other side does nothing, in a block of its own or without one.
    const BasicBlock *Skip = Branch->getSuccessor(1 - Side);
    if (Skip == Merge)
      Skip = Branch->getParent();
    else if (Skip->size() != 1 || Skip->getSingleSuccessor() != Merge)
      continue;
    CmpInst::Predicate P =
        Side == 0 ? Test->getPredicate() : Test->getInversePredicate();
    Selection Found{
        operatorOf(Operand == 0 ? CmpInst::getSwappedPredicate(P) : P), Update};
    if (!Merge || !Update->getSinglePredecessor() || Found.Operator.empty() ||
        !isAssignedOnlyIn(Best, *Update, Old) || any_of(*Update, hasEffect))
      continue;

    ValueSet Explained = Old;
    for (const Input &In : Code.Inputs) {
      if (&In == &Best || !In.Next || Used.contains(In.Head) ||
          !Live.contains(In.Next) || Old.contains(In.Stored.front()))
        continue;
      if (ValueSet Own = oldValuesOf(In); isAssignedOnlyIn(In, *Update, Own)) {
        Found.Companions.push_back(&In);
        Explained.insert_range(Own);
      }
    }
    if (all_of(Merge->phis(), [&](const PHINode &Phi) {
          return !Live.contains(&Phi) || Explained.contains(&Phi) ||
                 Phi.getIncomingValueForBlock(Update) ==
                     Phi.getIncomingValueForBlock(Skip);
        }))
      return Found;
  }
  return std::nullopt;
}

std::optional<Reduction> matchExtremeUpdate(const LoadInst &Load,
                                            const StoreInst &Store,
                                            const SourceType &Type) {
  Reduction Found;
  Found.Partial.insert(&Load);
  unsigned Operand = 0;
  const CmpInst *Test = onlyTest(Found.Partial, Type.Signed, Operand);
  const BasicBlock *Update = Store.getParent();
  if (!Test || !Load.hasOneUse() || !Test->hasOneUse() ||
      Update->getSinglePredecessor() != Test->getParent() ||
      !comparesNewValue(*Test, Operand, Store.getValueOperand(), Type.Signed))
    return std::nullopt;
  const auto *Branch = dyn_cast<BranchInst>(Test->user_back());
  const BasicBlock *Merge = Update->getSingleSuccessor();
  if (Branch != Test->getParent()->getTerminator() ||
      Branch->getSuccessor(0) != Update || Branch->getSuccessor(1) != Merge ||
      any_of(Merge->phis(), [&](const PHINode &Phi) {
        return Phi.getIncomingValueForBlock(Update) !=
               Phi.getIncomingValueForBlock(Test->getParent());
      }))
    return std::nullopt;
  // A thread stores more often, so it must do nothing that the test has not.
  bool IsHarmless = all_of(*Update, [&](const Instruction &I) {
    return &I == &Store ||
           (!hasEffect(I) &&
            (!(isa<LoadInst>(I) || I.isIntDivRem()) ||
             any_of(*Test->getParent(), [&](const Instruction &Before) {
               return sameComputation(&Before, &I);
             })));
  });
  StringRef Better = operatorOf(Operand == 0 ? Test->getSwappedPredicate()
                                             : Test->getPredicate());
  if (!IsHarmless || Better.empty())
    return std::nullopt;
  Found.Operator = Better.starts_with("<") ? "min" : "max";
  Found.Ordered = isa<FCmpInst>(Test) && !Test->hasAllowReassoc();
  return Found;
}

} // namespace apb
