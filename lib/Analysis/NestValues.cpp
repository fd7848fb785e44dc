// Expressions for a nest's integer values.

#include "EntryFacts.h"
#include "Nest.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace apb {

static constexpr unsigned DepthLimit = 200;
/// Stands in for the limits of 64-bit types, and is tested in floating point.
static constexpr int64_t ModerateLimit = 1'000'000'000'000'000;
/// An assumption that rules out loops of this length is not worth making.
static constexpr int64_t UsefulIterations = 1000;

static unsigned bitsOf(const Value &V) {
  return V.getType()->getIntegerBitWidth();
}

void Nest::bindInputs() {
  EntryFacts Entry(Around, Source, *Facts.Symbols);
  SmallVector<const Object *> Pointers;
  for (const Input &In : Code.Inputs) {
    if (!In.Initial)
      continue;
    std::string Name =
        In.Variable && !In.Variable->FromInitializer ? In.name() : In.Formula;
    const SourceType *Type = In.Variable ? In.Variable->Type : nullptr;
    Value *Before =
        In.Storage ? Around.entryValue(Source, *In.Storage) : nullptr;
    if (In.Initial->getType()->isPointerTy()) {
      Object &Pointee = newObject(In.Initial, Name, Type, false);
      Pointee.From = Sources[Pointee.Base] = &In;
      Pointee.Description = In.name();
      Pointee.Origin = Surroundings::originsOfPointer(Before);
      Entry.bindPointer(Before, *Pointee.Base);
      Pointers.push_back(&Pointee);
    } else if (In.Initial->getType()->isIntegerTy() &&
               bitsOf(*In.Initial) <= 64 && (!Type || Type->isInteger())) {
      bool IsSize = !In.Formula.empty();
      bool Signed = Type ? Type->Signed : !IsSize;
      Symbol &S = Facts.Symbols->parameter(
          Name,
          {.Bits = bitsOf(*In.Initial), .Signed = Signed, .IsSize = IsSize});
      Sources[&S] = &In;
      if (In.Place) {
        S.Requires = Cond::never();
        Places[&In] = &S;
      }
      if (Type && Type->Is == SourceType::Kind::Boolean)
        Facts.Known &= le(S, 1);
      InitialValues[In.Initial] = Values[{In.Initial, Signed}] =
          Entry.bind(Before, S);
      if (Entry.isCounter(Before))
        OuterCounters.insert(&S);
    }
  }
  for (const Object *Pointee : Pointers)
    if (Pointee->From->Storage)
      Allocations[Pointee->Base] = Entry.allocationSize(
          Around.entryValue(Source, *Pointee->From->Storage));
  Facts.Known &= Entry.facts();
  for (const BasicBlock *Block : Code.Order)
    for (const Instruction &I : *Block)
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        if (const auto *Element =
                dyn_cast<GEPOperator>(Store->getPointerOperand());
            Element && Element->getResultElementType()->isIntegerTy() &&
            !Element->getSourceElementType()->isStructTy())
          StoredThrough.insert(getUnderlyingObject(Element));
}

const Input *Nest::inputOf(const Symbol &S) const { return Sources.lookup(&S); }

bool Nest::needsOldValue(const Expr &E) const {
  bool Found = false;
  forEachSymbol(E, [&](const Symbol &S) {
    const Input *In = inputOf(S);
    Found |= In && (In->Writes > 0 || In->WrittenInInitializer);
  });
  return Found;
}

const Symbol &Nest::newPosition(const Instruction &I, const Expr &Count) {
  Symbol &S = Facts.Symbols->variable("");
  const Loop *Scope = Code.Loops.getLoopFor(I.getParent());
  Unknowns[&S] = {Count.isValid()
                      ? Domain{ge(S, 0) & lt(S, Count)} & factsAbout(Count)
                      : Domain{{}, false},
                  Scope ? Scope : Code.Top, !Count.isValid(), true};
  return S;
}

Symbol &Nest::newUnknown(const Value &V, bool Signed, bool Opaque) {
  Symbol &S = Facts.Symbols->variable("", {std::min(bitsOf(V), 64U), Signed});
  // A wider value has no limits that the model could use.
  S.Type.Signed |= bitsOf(V) > 64;
  const auto *I = dyn_cast<Instruction>(&V);
  const Loop *Scope = I ? Code.Loops.getLoopFor(I->getParent()) : nullptr;
  Unknowns[&S] = {{{}, !Opaque, true}, Scope ? Scope : Code.Top, Opaque};
  return S;
}

/// Records that \p S changes only with the other symbols in \p Operands.
void Nest::narrowScope(const Symbol &S, const Cond &Operands) {
  const Loop *Scope = Unknowns[&S].Scope;
  auto Changes = [&](const Symbol &Other) {
    return &Other != &S && variesIn(Other, *Scope);
  };
  while (Scope && !Operands.mentions(Changes))
    Scope = Scope->getParentLoop();
  Unknowns[&S].Scope = Scope;
}

const Loop *Nest::scopeOf(const Symbol &S) const {
  auto Entry = Unknowns.find(&S);
  return Entry == Unknowns.end() ? nullptr : Entry->second.Scope;
}

const Loop *Nest::loopOf(const Symbol &S) const {
  const Loop *Scope = scopeOf(S);
  return Scope && modelOf(*Scope).Counter == &S ? Scope : nullptr;
}

bool Nest::followsTop(const Expr &E) const {
  return E.mentions([&](const Symbol &S) {
    if (!S.Varies || isPosition(S))
      return false;
    if (const StableLoad *Load = loadOf(S))
      return followsTop(*Load->From.Within->Base + Load->From.offset());
    const Loop *L = loopOf(S);
    return !L || L == Code.Top || followsTop(modelOf(*L).First);
  });
}

bool Nest::isPosition(const Symbol &S) const {
  auto Entry = Unknowns.find(&S);
  return Entry != Unknowns.end() && Entry->second.IsPosition;
}

bool Nest::isOpaque(const Symbol &S) const {
  auto Entry = Unknowns.find(&S);
  return Entry != Unknowns.end() && Entry->second.Opaque;
}

Domain Nest::factsAbout(const Expr &E) const {
  Domain Result;
  forEachSymbol(E, [&](const Symbol &S) {
    if (auto Entry = Unknowns.find(&S); Entry != Unknowns.end())
      Result &= Entry->second.Facts;
  });
  return Result;
}

Expr Nest::valueOf(Value &V, bool Signed) {
  if (auto Known = Values.find({&V, Signed}); Known != Values.end())
    return Known->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  std::optional<Expr> Result;
  if (Depth < DepthLimit && bitsOf(V) <= 64)
    Result = compute(V, Signed);
  if (!Result || !Result->isValid())
    Result = newUnknown(V, Signed, /*Opaque=*/true);
  return Values.try_emplace({&V, Signed}, *Result).first->second;
}

/// What \p Shift multiplies or divides by; invalid if that varies.
Expr Nest::powerOfTwo(BinaryOperator &Shift) {
  Expr Amount = valueOf(*Shift.getOperand(1), true);
  if (std::optional<int64_t> Bits = Amount.asConstant())
    return *Bits >= 0 && *Bits < 60 ? int64_t(1) << *Bits : Expr::invalid();
  for (const Symbol *Known : Powers)
    if (Known->Lhs == Amount)
      return *Known;
  Cond Small = ge(Amount, 0) & le(Amount, 30);
  if (Amount.varies() || magnitude(Amount) > 0x1p60 ||
      !assume(Assumption::Kind::NoWrap, Small, locationOf(Shift)))
    return Expr::invalid();
  Symbol &Power = Facts.Symbols->parameter(
      "(1 << " + Printer(Unassuming, Small).print(Amount) + ")", {32, true});
  Power.Lhs = Amount;
  Power.Requires = Small;
  Prover.learn(gt(Power, 0));
  Unassuming.learn(gt(Power, 0));
  Facts.Known &= gt(Power, 0);
  Powers.push_back(&Power);
  return Power;
}

static bool isArithmetic(const Value &V) {
  return match(&V, m_AddLike(m_Value(), m_Value())) ||
         match(&V, m_Sub(m_Value(), m_Value())) ||
         match(&V, m_Mul(m_Value(), m_Value())) ||
         match(&V, m_Shl(m_Value(), m_Value())) || match(&V, m_Not(m_Value()));
}

/// Applies \p V to its operands, as \p Operand evaluates them.
std::optional<Expr> Nest::arithmetic(Value &V,
                                     function_ref<Expr(Value &)> Operand) {
  auto *Op = dyn_cast<BinaryOperator>(&V);
  if (!Op || !isArithmetic(V))
    return std::nullopt;
  if (Op->getOpcode() == Instruction::Shl) {
    Expr Factor = powerOfTwo(*Op);
    return Operand(*Op->getOperand(0)) * Factor;
  }
  if (match(Op, m_Not(m_Value())))
    return -Operand(*Op->getOperand(0)) - 1;
  Expr A = Operand(*Op->getOperand(0));
  Expr B = Operand(*Op->getOperand(1));
  if (Op->getOpcode() == Instruction::Mul)
    return A * B;
  return Op->getOpcode() == Instruction::Sub ? A - B : A + B;
}

/// An expression that equals \p V modulo 2 to the power of its width.
Expr Nest::residueOf(Value &V) {
  if (auto Known = Residues.find(&V); Known != Residues.end())
    return Known->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth >= DepthLimit || bitsOf(V) > 64)
    return Expr::invalid();
  if (auto Initial = InitialValues.find(&V); Initial != InitialValues.end())
    return Initial->second;
  std::optional<Expr> Result;
  auto *Phi = dyn_cast<PHINode>(&V);
  for (bool Signed : {true, false})
    if (auto Known = Values.find({&V, Signed});
        Known != Values.end() && !Result && Known->second.asSymbol() &&
        !isOpaque(*Known->second.asSymbol()))
      Result = Known->second;
  if (!Result && isa<TruncInst>(V))
    Result = residueOf(*cast<TruncInst>(V).getOperand(0));
  if (!Result && Phi)
    Result = iterate(*Phi, std::nullopt);
  if (auto *Load = dyn_cast<LoadInst>(&V); Load && !Result)
    if (const StableLoad *Stable = stableLoad(*Load))
      Result = *Stable->Value;
  if (!Result)
    Result = arithmetic(V, [&](Value &Operand) { return residueOf(Operand); });
  if (!Result)
    Result = valueOf(V, !match(&V, m_UDiv(m_Value(), m_Value())) &&
                            !match(&V, m_URem(m_Value(), m_Value())));
  return Residues[&V] = *Result;
}

/// Makes `E <= Limit` hold within \p Where. No limit stands for that of a
/// 64-bit type.
bool Nest::requireAtMost(const Expr &E, std::optional<int64_t> Limit,
                         const Cond &Where, const Location &At,
                         bool MayAssume) {
  if (!E.isValid())
    return false;
  if (!Limit && magnitude(E) < 0x1p63)
    return true;
  // No run is long enough to count up to the limit of a 64-bit type.
  Expr Bounded = E;
  for (const Loop *L : reverse(Code.Top->getLoopsInPreorder())) {
    auto Entry = Models.find(L);
    if (Limit || Entry == Models.end() || Entry->second.isSparse())
      continue;
    const LoopModel &Model = Entry->second;
    if (std::optional<int64_t> Slope =
            Bounded.coefficientOf(*Model.Counter).asConstant();
        Slope && std::abs(*Slope) <= 16)
      Bounded = Bounded.substitute(*Model.Counter, Model.First);
  }
  if ((!Limit && magnitude(Bounded) < 0x1p61) ||
      Prover.proves(Where, le(E, Limit.value_or(ModerateLimit))))
    return true;
  if (!MayAssume)
    return false;
  std::optional<Maximum> Largest = maximize(E, Where, Prover);
  if (!Largest)
    return false;
  Cond Needed = Largest->Assumed;
  for (const Bound &B : Largest->Bounds)
    if (Limit)
      Needed &= le(B.Value, *Limit);
    else if (magnitude(B.Value) >= 0x1p63)
      Needed &= roughlyAtLeast(ModerateLimit, B.Value - B.Value.constantTerm());
  return Unassuming.mayHold(Needed & whenLoopsRun(UsefulIterations)) &&
         assume(Assumption::Kind::NoWrap, Needed, At);
}

/// In `while (n--)`, the last decrement wraps, and only the others are used.
static const BasicBlock &whereUsed(const Instruction &I,
                                   const IsolatedLoop &Code) {
  const BasicBlock *Common = nullptr;
  if (!Code.Loops.isLoopHeader(I.getParent()) || isa<PHINode>(I))
    return *I.getParent();
  for (const Use &U : I.uses()) {
    const auto *User = cast<Instruction>(U.getUser());
    const BasicBlock *Block = isa<PHINode>(User)
                                  ? cast<PHINode>(User)->getIncomingBlock(U)
                                  : User->getParent();
    Common = Common ? Code.Dominators.findNearestCommonDominator(Common, Block)
                    : Block;
  }
  return Common ? *Common : *I.getParent();
}

/// \p E, which equals \p V modulo its width, if it is within the type's range.
std::optional<Expr> Nest::fit(const Expr &E, Value &V, bool Signed) {
  auto *I = dyn_cast<Instruction>(&V);
  ValueType Type{bitsOf(V), Signed};
  if (!I || !E.isValid() || Type.Bits == 1)
    return std::nullopt;
  Cond Where = domainOf(whereUsed(*I, Code)).May & factsAbout(E).May;
  Location At = locationOf(*I);
  std::optional<int64_t> Lowest = Type.min();
  // A 64-bit symbol is within its own type's range.
  const Symbol *Alone = E.asSymbol();
  bool Held = Alone && !Alone->Varies && Alone->Op == Symbol::Kind::Value;
  bool FitsAbove = Held && Alone->Type.Bits <= Type.Bits && Alone->Type.Signed;
  if (requireAtMost(-E, Lowest ? std::optional(-*Lowest) : std::nullopt, Where,
                    At, MayAssumeNoWrap || !E.varies()) &&
      (FitsAbove ||
       requireAtMost(E, Type.max(), Where, At, MayAssumeNoWrap || !E.varies())))
    return E;
  return std::nullopt;
}

std::optional<Expr> Nest::compute(Value &V, bool Signed) {
  if (auto *Constant = dyn_cast<ConstantInt>(&V)) {
    if (!Signed && Constant->getValue().getActiveBits() > 62)
      return std::nullopt;
    return Signed ? Constant->getSExtValue()
                  : static_cast<int64_t>(Constant->getZExtValue());
  }
  auto *I = dyn_cast<Instruction>(&V);
  if (!I)
    return std::nullopt;
  auto As = [&](const std::optional<Expr> &E, bool IsSigned) {
    return !E || IsSigned == Signed ? E : fit(*E, V, Signed);
  };
  if (isa<ZExtInst>(I))
    return valueOf(*I->getOperand(0), false);
  if (isa<SExtInst>(I))
    return As(valueOf(*I->getOperand(0), true), true);
  if (isa<PtrToIntInst>(I) && bitsOf(V) == 64) {
    std::optional<Address> At = addressOf(*I->getOperand(0));
    return At ? std::optional(*At->Within->Base + At->offset()) : std::nullopt;
  }
  if (Value *X = nullptr;
      match(I, m_Intrinsic<Intrinsic::abs>(m_Value(X), m_One()))) {
    Expr E = valueOf(*X, true);
    return E.varies() ? std::nullopt : std::optional(maxOf(E, -E));
  }
  // `n & ~3` rounds down.
  if (const APInt *Mask = nullptr;
      match(I, m_And(m_Value(), m_NegatedPower2(Mask))) &&
      Mask->getSignificantBits() < 32) {
    Expr Whole = valueOf(*I->getOperand(0), Signed);
    int64_t Unit = -Mask->getSExtValue();
    if (Whole.varies() ||
        !assume(Assumption::Kind::StrideSign, ge(Whole, 0), locationOf(*I)))
      return std::nullopt;
    return quotientOf(Whole, Unit) * Unit;
  }
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    const StableLoad *Stable = stableLoad(*Load);
    return Stable ? As(*Stable->Value, Stable->Value->Type.Signed)
                  : std::nullopt;
  }
  if (auto *Op = dyn_cast<OverflowingBinaryOperator>(I);
      Op && (Signed ? Op->hasNoSignedWrap() : Op->hasNoUnsignedWrap()))
    return arithmetic(V, [&](Value &Part) { return valueOf(Part, Signed); });

  auto *Phi = dyn_cast<PHINode>(I);
  if (Phi && Code.Loops.isLoopHeader(Phi->getParent())) {
    if (std::optional<Expr> Exact = iterate(*Phi, Signed))
      return Exact;
    if (!iterate(*Phi, std::nullopt))
      return std::nullopt;
  } else if (Phi || isa<SelectInst, MinMaxIntrinsic>(I)) {
    return choose(*I, Signed);
  } else if (auto *Op = dyn_cast<BinaryOperator>(I); Op && !isArithmetic(V)) {
    bool IsSigned = Signed;
    std::optional<Expr> Result = divide(*Op, IsSigned);
    return As(Result, IsSigned);
  } else if (!isa<BinaryOperator, TruncInst>(I) && !InitialValues.contains(I)) {
    return std::nullopt;
  }
  return fit(residueOf(V), V, Signed);
}

/// Lets an inspection compute \p S, if counters are all that varies in
/// \p Operands, as in `rows[(i + 1) % n]`.
void Nest::nameFormula(Symbol &S, ArrayRef<Expr> Operands,
                       function_ref<std::string(Printer &)> Formula) {
  if (any_of(Operands, [&](const Expr &E) {
        return E.mentions(
            [&](const Symbol &Part) { return Part.Varies && !loopOf(Part); });
      }))
    return;
  Printer Text(Unassuming, {});
  S.Name = "(" + Formula(Text) + ")";
  Unknowns[&S].Operands.assign(Operands.begin(), Operands.end());
}

ArrayRef<Expr> Nest::operandsOf(const Symbol &S) const {
  auto Entry = Unknowns.find(&S);
  return Entry == Unknowns.end() ? ArrayRef<Expr>()
                                 : ArrayRef(Entry->second.Operands);
}

/// Division, remainder, and their forms as shifts and masks. Sets \p Signed to
/// the way in which the result is to be read.
std::optional<Expr> Nest::divide(BinaryOperator &Op, bool &Signed) {
  SaveAndRestore Hashes(MayAssumeNoWrap, false);
  Instruction::BinaryOps Code = Op.getOpcode();
  auto *Constant = dyn_cast<ConstantInt>(Op.getOperand(1));
  bool IsShift = Code == Instruction::AShr || Code == Instruction::LShr;
  bool IsMask = Code == Instruction::And;
  if ((IsMask && !(Constant && Constant->getValue().ult(INT32_MAX) &&
                   !Constant->isNegative())) ||
      (!IsShift && !IsMask && !Op.isIntDivRem()))
    return std::nullopt;
  if (IsMask && !Constant->getValue().isMask()) {
    Symbol &Masked = newUnknown(Op, Signed, /*Opaque=*/true);
    Unknowns[&Masked].Facts.May =
        ge(Masked, 0) & le(Masked, Constant->getSExtValue());
    return Masked;
  }

  if (!IsMask)
    Signed = Code == Instruction::SDiv || Code == Instruction::SRem ||
             Code == Instruction::AShr;
  Expr A = IsMask ? residueOf(*Op.getOperand(0))
                  : valueOf(*Op.getOperand(0), Signed);
  Expr B = IsShift  ? powerOfTwo(Op)
           : IsMask ? Expr(Constant->getSExtValue() + 1)
                    : valueOf(*Op.getOperand(1), Signed);
  bool IsRemainder =
      IsMask || Code == Instruction::SRem || Code == Instruction::URem;
  Domain Operands = factsAbout(A) & factsAbout(B);
  Cond Where = domainOf(*Op.getParent()).May & Operands.May;
  if (!A.isValid() || !B.isValid() || B.varies() ||
      !(Prover.proves(Where, gt(B, 0)) ||
        assume(Assumption::Kind::StrideSign, gt(B, 0), locationOf(Op))))
    return std::nullopt;
  // Shifts and masks round down, and division toward zero.
  bool NonNegative = Prover.proves(Where, ge(A, 0));
  bool RoundsDown = IsShift || IsMask || NonNegative;
  // The distance between two pointers is a whole number of elements.
  if (auto [Whole, Left] = A.divide(B);
      B.asConstant() && Left.isZero() && !IsRemainder)
    return Whole;
  if (!A.varies() && (NonNegative || !RoundsDown))
    return IsRemainder ? A - B * quotientOf(A, B) : quotientOf(A, B);

  bool Linear = B.asConstant().has_value();
  Symbol &Quotient = newUnknown(Op, Signed, !Linear);
  Quotient.Type = {};
  Symbol &Rest = newUnknown(Op, Signed, !Linear);
  Rest.Type = {};
  Cond Holds = lt(Rest, B) & (RoundsDown ? ge(Rest, 0) : gt(Rest, -B));
  Expr Left = IsRemainder ? Expr(Rest) : A - B * Quotient;
  if (!Linear && !IsRemainder)
    Holds = NonNegative ? ge(Quotient, 0) & le(Quotient, A) : Cond();
  else if (Linear && RoundsDown)
    Holds = ge(Left, 0) & lt(Left, B);
  else if (Linear)
    Holds = (ge(A, 0) & ge(Left, 0) & lt(Left, B)) |
            (lt(A, 0) & le(Left, 0) & gt(Left, -B));
  if (Linear && IsRemainder)
    Holds &= eq(A, B * Quotient + Rest);
  Symbol &Result = IsRemainder ? Rest : Quotient;
  Unknowns[&Result].Facts &= Domain{Holds} & Operands;
  narrowScope(Result, ge(A, 0));
  if ((NonNegative || !RoundsDown) && !InHeader &&
      Prover.proves(top().Running.May, gt(B, 0)))
    nameFormula(Result, {A, B}, [&](Printer &Text) {
      return "(" + Facts.Symbols->Wide.Type + ")(" + Text.print(A) + ")" +
             (IsRemainder ? " % (" : " / (") + Text.print(B) + ")";
    });
  return Result;
}

/// A value that is one of several, by a condition.
std::optional<Expr> Nest::choose(Instruction &Choice, bool Signed) {
  SmallVector<Expr, 2> Arms;
  SmallVector<Domain, 2> Taken;
  auto *Phi = dyn_cast<PHINode>(&Choice);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Choice)) {
    if (Extreme->isSigned() != Signed)
      return fit(valueOf(Choice, !Signed), Choice, Signed);
    Arms = {valueOf(*Extreme->getLHS(), Signed),
            valueOf(*Extreme->getRHS(), Signed)};
    Cond First = ICmpInst::isLT(Extreme->getPredicate()) ? le(Arms[0], Arms[1])
                                                         : ge(Arms[0], Arms[1]);
    Domain Both = factsAbout(Arms[0]) & factsAbout(Arms[1]);
    Taken = {Domain{First} & Both, Domain{!First} & Both};
  } else if (Phi) {
    // A value that leaves a loop is that of the last iteration.
    const Loop *Here = Code.Loops.getLoopFor(Phi->getParent());
    if (any_of(Phi->blocks(), [&](const BasicBlock *From) {
          return Code.Loops.getLoopFor(From) != Here;
        })) {
      std::optional<Recurrence> Whole = acrossLoop(*Phi);
      if (!Whole)
        return std::nullopt;
      return Signed && Whole->NoSignedWrap
                 ? valueOf(*Whole->Start, true) + Whole->Step
                 : fit(residueOf(*Whole->Start) + Whole->Step, Choice, Signed);
    }
    for (Value *Incoming : Phi->incoming_values())
      Arms.push_back(valueOf(*Incoming, Signed));
  } else {
    Arms = {valueOf(*Choice.getOperand(1), Signed),
            valueOf(*Choice.getOperand(2), Signed)};
    Taken = {condition(*Choice.getOperand(0), true),
             condition(*Choice.getOperand(0), false)};
  }
  if (all_equal(Arms))
    return Arms.front();
  if (Phi)
    for (BasicBlock *From : Phi->blocks())
      Taken.push_back(arrival(*Phi->getParent(), *From));

  if (Arms.size() == 2 && !Arms[0].varies() && !Arms[1].varies())
    for (int Sign : {1, -1})
      if (Expr Excess = (Arms[0] - Arms[1]) * Sign;
          Prover.proves(Taken[0].May, le(Excess, 0)) &&
          Prover.proves(Taken[1].May, ge(Excess, 0)))
        return Sign > 0 ? minOf(Arms[0], Arms[1]) : maxOf(Arms[0], Arms[1]);

  Symbol &Result = newUnknown(Choice, Signed, /*Opaque=*/false);
  Domain Cases{Cond::never()};
  for (auto [Arm, When] : zip(Arms, Taken))
    Cases |= When & factsAbout(Arm) & Domain{eq(Result, Arm)};
  Unknowns[&Result].Facts = Cases;
  if (Cases.isFaithful())
    narrowScope(Result, Cases.May);
  if (Cases.Exact && Arms.size() == 2) {
    SmallVector<Expr, 2> Operands = Arms;
    Taken[0].May.forEachComparison(
        [&](const Cond &C) { Operands.push_back(C.expr()); });
    nameFormula(Result, Operands, [&](Printer &Text) {
      std::string Cast = "(" + Facts.Symbols->Wide.Type + ")";
      return Text.print(Taken[0].May) + " ? " + Cast + "(" +
             Text.print(Arms[0]) + ") : " + Cast + "(" + Text.print(Arms[1]) +
             ")";
    });
  }
  return Result;
}

} // namespace apb
