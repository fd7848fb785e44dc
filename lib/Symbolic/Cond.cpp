#include "apb/Symbolic/Cond.h"
#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb {

static Cond constant(bool Value) { return Value ? Cond() : Cond::never(); }

Cond Cond::never() {
  Cond Result;
  Result.K = Kind::Or;
  return Result;
}

Cond Cond::test(Kind K, const Expr &E) {
  bool IsEquation = K == Kind::Zero || K == Kind::NonZero;
  if (std::optional<int64_t> Value = E.asConstant())
    return constant(IsEquation ? (*Value == 0) == (K == Kind::Zero)
                               : *Value >= 0);
  Cond Result;
  Result.K = K;
  Result.E = E;
  if (!E.isValid())
    return Result;
  int64_t Divisor = E.content();
  if (IsEquation && E.constantTerm() % Divisor != 0)
    return constant(K == Kind::NonZero);
  if (IsEquation && E.terms().front().Coefficient < 0)
    Divisor = -Divisor;
  if (Divisor != 1)
    Result.E = E.floorCoefficients(Divisor);
  return Result;
}

Cond roughlyAtLeast(const Expr &A, const Expr &B) {
  Expr Difference = A - B;
  // One symbol against a constant needs no arithmetic.
  Expr Variable = Difference - Difference.constantTerm();
  if (Variable.degree() == 1 && Variable.terms().size() == 1)
    return ge(A, B);
  return Cond::test(Cond::Kind::RoughlyNonNegative, Difference);
}

bool Cond::isValid() const {
  return E.isValid() &&
         all_of(Operands, [](const Cond &C) { return C.isValid(); });
}

ArrayRef<Cond> Cond::conjuncts() const {
  return K == Kind::And ? ArrayRef<Cond>(Operands) : ArrayRef<Cond>(*this);
}

void Cond::forEachComparison(function_ref<void(const Cond &)> Visit) const {
  if (isComparison())
    Visit(*this);
  for (const Cond &Operand : Operands)
    Operand.forEachComparison(Visit);
}

Cond Cond::rewrite(function_ref<Cond(const Cond &)> Rewrite) const {
  if (isComparison())
    return Rewrite(*this);
  Cond Result = constant(K == Kind::And);
  for (const Cond &Operand : Operands)
    Result.join(K, Operand.rewrite(Rewrite));
  return Result;
}

Cond Cond::substitute(const Symbol &S, const Expr &Value) const {
  return rewrite([&](const Cond &C) {
    return C.E.mentions(S) ? test(C.K, C.E.substitute(S, Value)) : C;
  });
}

bool Cond::mentions(SymbolPredicate Test) const {
  return E.mentions(Test) ||
         any_of(Operands, [&](const Cond &C) { return C.mentions(Test); });
}

bool Cond::mentions(const Symbol &S) const {
  return mentions([&](const Symbol &Other) { return &Other == &S; });
}

void Cond::forEachSymbol(function_ref<void(const Symbol &)> Visit) const {
  forEachComparison([&](const Cond &C) { apb::forEachSymbol(C.E, Visit); });
}

Cond &Cond::join(Kind Connective, const Cond &Other) {
  auto Decides = [&](const Cond &C) {
    return Connective == Kind::And ? C.isFalse() : C.isTrue();
  };
  if (Decides(*this))
    return *this;
  if (Decides(Other))
    return *this = Other;
  if (K != Connective) {
    Cond Wrapped;
    Wrapped.K = Connective;
    Wrapped.Operands.push_back(std::move(*this));
    *this = std::move(Wrapped);
  }
  for (const Cond &Operand :
       Other.K == Connective ? Other.operands() : ArrayRef<Cond>(Other))
    if (!is_contained(Operands, Operand))
      Operands.push_back(Operand);
  if (Operands.size() == 1) {
    Cond Only = std::move(Operands.front());
    *this = std::move(Only);
  }
  return *this;
}

Cond Cond::operator!() const {
  switch (K) {
  case Kind::NonNegative:
  case Kind::RoughlyNonNegative:
    return test(K, -E - 1);
  case Kind::Zero:
    return test(Kind::NonZero, E);
  case Kind::NonZero:
    return test(Kind::Zero, E);
  case Kind::And:
  case Kind::Or:
    break;
  }
  Cond Result = constant(K == Kind::Or);
  for (const Cond &Operand : Operands)
    Result.join(K == Kind::Or ? Kind::And : Kind::Or, !Operand);
  return Result;
}

bool Cond::operator==(const Cond &Other) const {
  return K == Other.K && E == Other.E && Operands == Other.Operands;
}

} // namespace apb
