#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <numeric>

using namespace llvm;

namespace apb {

std::optional<int64_t> ValueType::min() const {
  if (!Signed)
    return 0;
  if (Bits > 60)
    return std::nullopt;
  return -(int64_t(1) << (Bits - 1));
}

std::optional<int64_t> ValueType::max() const {
  if (Bits > 60)
    return std::nullopt;
  return (int64_t(1) << (Signed ? Bits - 1 : Bits)) - 1;
}

Symbol &SymbolTable::parameter(std::string Name, ValueType Type) {
  Symbol &S = Symbols.emplace_back();
  S.Id = Symbols.size();
  S.Table = this;
  S.Name = std::move(Name);
  S.Type = Type;
  return S;
}

Symbol &SymbolTable::variable(std::string Name, ValueType Type) {
  Symbol &S = parameter(std::move(Name), Type);
  S.Varies = true;
  return S;
}

static Cond definition(const Symbol &S) {
  const Expr &A = S.Lhs;
  const Expr &B = S.Rhs;
  switch (S.Op) {
  case Symbol::Kind::Value:
    return {};
  case Symbol::Kind::Min:
    return le(S, A) & le(S, B) & (ge(S, A) | ge(S, B));
  case Symbol::Kind::Max:
    return ge(S, A) & ge(S, B) & (le(S, A) | le(S, B));
  case Symbol::Kind::Quotient:
    break;
  }
  Expr Rest = A - B * S;
  return le(B, 0) |
         (ge(A, 0) & ge(S, 0) & ge(Rest, 0) & lt(Rest, B) & le(S, A)) |
         (lt(A, 0) & le(S, 0) & le(Rest, 0) & gt(Rest, -B));
}

const Symbol &SymbolTable::operation(Symbol::Kind Op, const Expr &Lhs,
                                     const Expr &Rhs) {
  assert(!Lhs.varies() && !Rhs.varies());
  bool Commutes = Op != Symbol::Kind::Quotient;
  for (const Symbol *S : Operations)
    if (S->Op == Op && ((S->Lhs == Lhs && S->Rhs == Rhs) ||
                        (Commutes && S->Lhs == Rhs && S->Rhs == Lhs)))
      return *S;
  Symbol &S = parameter("");
  S.Op = Op;
  S.Lhs = Lhs;
  S.Rhs = Rhs;
  S.Definition = definition(S);
  Operations.push_back(&S);
  return S;
}

/// One of the operands must have a symbol.
static Expr operation(Symbol::Kind Op, const Expr &A, const Expr &B) {
  if (!A.isValid() || !B.isValid())
    return Expr::invalid();
  const Expr &Named = A.degree() > 0 ? A : B;
  return Named.terms().front().Factors.front()->Table->operation(Op, A, B);
}

static Expr extreme(Symbol::Kind Op, const Expr &A, const Expr &B) {
  if (std::optional<int64_t> Difference = (A - B).asConstant())
    return (*Difference <= 0) == (Op == Symbol::Kind::Min) ? A : B;
  if (A.asConstant() && B.asConstant())
    return Expr::invalid();
  // `max(8*i + n, 8*j + n)` is `8*max(i, j) + n`.
  Expr Common;
  for (const Term &T : A.terms())
    if (is_contained(B.terms(), T))
      Common = Common + T;
  Expr X = A - Common;
  Expr Y = B - Common;
  int64_t Factor = std::gcd(std::gcd(X.content(), Y.content()),
                            std::gcd(X.constantTerm(), Y.constantTerm()));
  if (Factor == 0)
    return Expr::invalid();
  return Common + operation(Op, X.floorCoefficients(Factor),
                            Y.floorCoefficients(Factor)) *
                      Factor;
}

Expr minOf(const Expr &A, const Expr &B) {
  return extreme(Symbol::Kind::Min, A, B);
}

Expr maxOf(const Expr &A, const Expr &B) {
  return extreme(Symbol::Kind::Max, A, B);
}

Expr quotientOf(const Expr &Dividend, const Expr &Divisor) {
  if (Divisor.isZero())
    return Expr::invalid();
  std::optional<int64_t> Top = Dividend.asConstant();
  std::optional<int64_t> Bottom = Divisor.asConstant();
  if (Top && Bottom)
    return *Top / *Bottom;
  if (Bottom && *Bottom < 0)
    return -quotientOf(Dividend, -Divisor);
  if (Bottom)
    if (auto [Whole, Rest] = Dividend.divide(Divisor); Rest.isZero())
      return Whole;
  return operation(Symbol::Kind::Quotient, Dividend, Divisor);
}

double magnitude(const Expr &E) {
  double Sum = 0;
  for (const Term &T : E.terms()) {
    double Product = std::abs(static_cast<double>(T.Coefficient));
    for (const Symbol *S : T.Factors)
      if (S->Op == Symbol::Kind::Value)
        Product *= S->Type.IsAddress ? 0x1p57
                   : S->Type.IsSize
                       ? std::ldexp(1, ValueType::SizeBits)
                       : std::ldexp(1, static_cast<int>(S->Type.Bits) -
                                           (S->Type.Signed ? 1 : 0));
      else
        Product *= std::max(magnitude(S->Lhs), magnitude(S->Rhs));
    Sum += Product;
  }
  return Sum;
}

void forEachSymbol(const Expr &E, function_ref<void(const Symbol &)> Visit) {
  for (const Term &T : E.terms())
    for (const Symbol *S : T.Factors) {
      forEachSymbol(S->Lhs, Visit);
      forEachSymbol(S->Rhs, Visit);
      Visit(*S);
    }
}

} // namespace apb
