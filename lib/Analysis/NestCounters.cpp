// The variables that a nest's loops add to.

#include "Nest.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace apb {

static unsigned bitsOf(const Value &V) {
  return V.getType()->getIntegerBitWidth();
}

/// How much more than \p Phi the value \p V is, on every path.
std::optional<Nest::Recurrence> Nest::increment(Value &V, PHINode &Phi,
                                                unsigned Level) {
  if (&V == &Phi)
    return Recurrence();
  const Loop &L = *Code.Loops.getLoopFor(Phi.getParent());
  auto *I = dyn_cast<Instruction>(&V);
  if (!I || Code.Loops.getLoopFor(I->getParent()) != &L || Level > 64 ||
      ++IncrementSteps > 10000)
    return std::nullopt;

  std::optional<Recurrence> Result;
  if (auto *Merge = dyn_cast<PHINode>(I)) {
    if (Merge->getParent() == L.getHeader())
      return std::nullopt;
    if (std::optional<Recurrence> Inner = acrossLoop(*Merge)) {
      Result = increment(*Inner->Start, Phi, Level + 1);
      // Only the top loop's gains may differ, by a constant from one to the
      // next.
      const LoopModel *Model = countingModel(Phi);
      Expr Fixed =
          Model && &L == Code.Top &&
                  Inner->Step.coefficientOf(*Model->Counter).asConstant()
              ? Inner->Step.substitute(*Model->Counter, 0)
              : Inner->Step;
      if (!Result || !Fixed.isValid() || variesIn(Fixed, L))
        return std::nullopt;
      Result->Step = Result->Step + Inner->Step;
      Result->NoSignedWrap &= Inner->NoSignedWrap;
      Result->NoUnsignedWrap &= Inner->NoUnsignedWrap;
      return Result;
    }
    for (Value *Incoming : Merge->incoming_values()) {
      std::optional<Recurrence> Arm = increment(*Incoming, Phi, Level + 1);
      if (!Arm || (Result && Result->Step != Arm->Step))
        return std::nullopt;
      Arm->NoSignedWrap &= !Result || Result->NoSignedWrap;
      Arm->NoUnsignedWrap &= !Result || Result->NoUnsignedWrap;
      Result = Arm;
    }
    return Result;
  }
  if (isa<TruncInst, SExtInst, ZExtInst>(I)) {
    if (bitsOf(*I) >= bitsOf(Phi))
      Result = increment(*I->getOperand(0), Phi, Level + 1);
    if (Result)
      Result->NoSignedWrap = Result->NoUnsignedWrap = false;
    return Result;
  }

  bool Subtracts = I->getOpcode() == Instruction::Sub;
  auto *GEP = dyn_cast<GEPOperator>(I);
  if (!GEP && !Subtracts && I->getOpcode() != Instruction::Add)
    return std::nullopt;
  unsigned Carried =
      !GEP && !Subtracts && ignoresCarriedValues(*I->getOperand(0), L);
  for (const Use &U : I->operands())
    if (U.getOperandNo() != Carried && !ignoresCarriedValues(*U, L))
      return std::nullopt;
  Result = increment(*I->getOperand(Carried), Phi, Level + 1);
  if (!Result)
    return std::nullopt;
  Expr Step;
  if (GEP) {
    Address Moved;
    Step = applyIndices(*GEP, Moved) ? Moved.offset() : Expr::invalid();
  } else {
    Value &Amount = *I->getOperand(1 - Carried);
    Result->NoSignedWrap &= I->hasNoSignedWrap();
    Result->NoUnsignedWrap &= I->hasNoUnsignedWrap();
    Step = Result->NoSignedWrap ? valueOf(Amount, true) : residueOf(Amount);
  }
  if (!Step.isValid() || variesIn(Step, L))
    return std::nullopt;
  Result->Step = Subtracts ? Result->Step - Step : Result->Step + Step;
  return Result;
}

/// For a phi that follows a loop: what its variable starts that loop with, and
/// gains in all of it.
std::optional<Nest::Recurrence> Nest::acrossLoop(PHINode &Exit) {
  auto *Inner = Exit.getNumIncomingValues() == 1
                    ? dyn_cast<PHINode>(Exit.getIncomingValue(0))
                    : nullptr;
  const LoopModel *Model = Inner ? countingModel(*Inner) : nullptr;
  if (!Model || !Model->Counted || !Model->Counted->IsOnlyExit ||
      Model->Counted->Inside == Inner->getParent() ||
      Model->Counted->Block != Exit.getIncomingBlock(0))
    return std::nullopt;
  std::optional<Recurrence> Result = recurrenceOf(*Inner);
  Expr Count = Model->iterations();
  Domain About = factsAbout(Count);
  if (!Result || Result->Step.varies() || !About.May.isTrue() ||
      !requireAtMost(-Count, 0, Model->Entered.May, locationOf(*Inner),
                     /*MayAssume=*/true))
    return std::nullopt;
  Result->Step = Result->Step * Count;
  return Result;
}

std::optional<Expr> Nest::leadOf(Value &V, PHINode &Phi) {
  std::optional<Recurrence> Gained = increment(V, Phi, 0);
  return Gained ? std::optional(Gained->Step) : std::nullopt;
}

std::optional<Nest::Recurrence> Nest::recurrenceOf(PHINode &Phi) {
  if (auto [Entry, IsNew] = Recurrences.try_emplace(&Phi); !IsNew)
    return Entry->second;
  const Loop &L = *Code.Loops.getLoopFor(Phi.getParent());
  if (!Phi.getType()->isPointerTy() &&
      !(Phi.getType()->isIntegerTy() && bitsOf(Phi) <= 64))
    return std::nullopt;
  std::optional<Recurrence> Result =
      increment(*Phi.getIncomingValueForBlock(L.getLoopLatch()), Phi, 0);
  // A step with facts of its own would need them wherever the phi is used.
  if (Result && !factsAbout(Result->Step).May.isTrue())
    return std::nullopt;
  if (Result)
    Result->Start = Phi.getIncomingValueForBlock(L.getLoopPreheader());
  return Recurrences[&Phi] = Result;
}

std::optional<Expr> Nest::stepOf(PHINode &Phi) {
  std::optional<Recurrence> Steps = recurrenceOf(Phi);
  return Steps ? std::optional(Steps->Step) : std::nullopt;
}

/// The model of the loop that \p Phi heads, if it numbers the iterations.
const LoopModel *Nest::countingModel(const PHINode &Phi) const {
  auto Entry = Models.find(Code.Loops.getLoopFor(Phi.getParent()));
  bool Counts = Code.Loops.isLoopHeader(Phi.getParent()) &&
                Entry != Models.end() && Entry->second.Ready &&
                !Entry->second.isSparse();
  return Counts ? &Entry->second : nullptr;
}

/// What a header phi has gained since its loop began.
std::optional<Expr> Nest::gainOf(PHINode &Phi) {
  const LoopModel *Model = countingModel(Phi);
  std::optional<Recurrence> Steps = Model ? recurrenceOf(Phi) : std::nullopt;
  if (!Steps)
    return std::nullopt;
  const Expr &Step = Steps->Step;
  if (!Step.mentions(*Model->Counter))
    return Step * Model->progress();
  // The sum is quadratic. That it rises, and by how much, is enough.
  for (const RunningTotal &Known : Totals)
    if (Known.Step == Step)
      return *Known.Value;
  Expr Count = Model->iterations();
  Expr Twice = Step.substitute(*Model->Counter, Model->First) * Count * 2 +
               Step.coefficientOf(*Model->Counter) * Model->Direction * Count *
                   (Count - 1);
  if (!Twice.isValid() || Twice.varies() ||
      !Prover.proves(Model->Running.May, ge(Step, 0)))
    return std::nullopt;
  Symbol &Total = Facts.Symbols->variable("");
  Unknowns[&Total] = {
      {ge(Total, 0) & le(Total + Step, quotientOf(Twice, 2)), false}, Code.Top};
  Totals.push_back({&Total, Step});
  return Total;
}

/// The value of a header phi; without \p Signed, modulo its width.
std::optional<Expr> Nest::iterate(PHINode &Phi, std::optional<bool> Signed) {
  std::optional<Expr> Gain = gainOf(Phi);
  std::optional<Recurrence> Steps = Gain ? recurrenceOf(Phi) : std::nullopt;
  if (!Gain || !Steps || (Signed && !(*Signed && Steps->NoSignedWrap)))
    return std::nullopt;
  Expr Start = Signed ? valueOf(*Steps->Start, true) : residueOf(*Steps->Start);
  return Start + *Gain;
}

} // namespace apb
