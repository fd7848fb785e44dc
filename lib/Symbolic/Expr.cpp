#include "apb/Symbolic/Expr.h"
#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace apb {

static constexpr int64_t CoefficientLimit = int64_t(1) << 62;
static constexpr size_t TermLimit = 64;
static constexpr size_t DegreeLimit = 8;

static bool byId(const Symbol *A, const Symbol *B) { return A->Id < B->Id; }

static bool comesFirst(const Monomial &A, const Monomial &B) {
  if (A.size() != B.size())
    return A.size() > B.size();
  return std::ranges::lexicographical_compare(A, B, byId);
}

static bool inRange(int64_t Value) {
  return Value > -CoefficientLimit && Value < CoefficientLimit;
}

Expr::Expr(int64_t Constant) : Expr(Term{Constant, {}}) {}
Expr::Expr(const Symbol &S) : Expr(Term{1, {&S}}) {}
Expr::Expr(Term T)
    : Valid(inRange(T.Coefficient) && T.Factors.size() <= DegreeLimit) {
  if (Valid && T.Coefficient != 0)
    Terms.push_back(std::move(T));
}

Expr Expr::invalid() {
  Expr Result;
  Result.Valid = false;
  return Result;
}

std::optional<int64_t> Expr::asConstant() const {
  if (!Valid || degree() > 0)
    return std::nullopt;
  return constantTerm();
}

const Symbol *Expr::asSymbol() const {
  if (Terms.size() != 1 || Terms[0].Coefficient != 1 || degree() != 1)
    return nullptr;
  return Terms[0].Factors[0];
}

int64_t Expr::constantTerm() const {
  return !Terms.empty() && Terms.back().Factors.empty()
             ? Terms.back().Coefficient
             : 0;
}

unsigned Expr::degree() const {
  return Terms.empty() ? 0 : Terms.front().Factors.size();
}

int64_t Expr::content() const {
  int64_t Divisor = 0;
  for (const Term &T : Terms)
    if (!T.Factors.empty())
      Divisor = std::gcd(Divisor, T.Coefficient);
  return Divisor;
}

bool Expr::mentions(const Symbol &S) const {
  return mentions([&](const Symbol &Other) { return &Other == &S; });
}

bool Expr::mentions(SymbolPredicate Test) const {
  for (const Term &T : Terms)
    for (const Symbol *S : T.Factors)
      if (Test(*S))
        return true;
  return false;
}

bool Expr::varies() const {
  return mentions([](const Symbol &S) { return S.Varies; });
}

Expr Expr::coefficientOf(const Symbol &S) const {
  Expr Result = divide(S).first;
  return Result.mentions(S) ? invalid() : Result;
}

Expr Expr::substitute(const Symbol &S, const Expr &Value) const {
  if (!mentions(S))
    return *this;
  auto [Coefficient, Rest] = divide(S);
  return Coefficient.substitute(S, Value) * Value + Rest;
}

Expr Expr::floorCoefficients(int64_t Divisor) const {
  Expr Result = *this;
  for (Term &T : Result.Terms)
    T.Coefficient = divideFloorSigned(T.Coefficient, Divisor);
  erase_if(Result.Terms, [](const Term &T) { return T.Coefficient == 0; });
  return Result;
}

std::pair<Expr, Expr> Expr::divide(const Expr &Divisor) const {
  if (!Valid || Divisor.Terms.empty())
    return {invalid(), invalid()};
  const Term &Lead = Divisor.Terms.front();
  auto Divisible = [&](const Term &T) {
    return T.Coefficient % Lead.Coefficient == 0 &&
           std::ranges::includes(T.Factors, Lead.Factors, byId);
  };
  // Each step replaces a term by later ones, so this ends.
  Expr Quotient;
  Expr Remainder = *this;
  for (;;) {
    auto Next = find_if(Remainder.Terms, Divisible);
    if (Next == Remainder.Terms.end())
      break;
    Term Step{Next->Coefficient / Lead.Coefficient, {}};
    std::ranges::set_difference(Next->Factors, Lead.Factors,
                                std::back_inserter(Step.Factors), byId);
    Quotient = Quotient + Step;
    Remainder = Remainder - Step * Divisor;
  }
  if (!Quotient.Valid || !Remainder.Valid)
    return {invalid(), invalid()};
  return {Quotient, Remainder};
}

Expr operator+(const Expr &A, const Expr &B) {
  if (!A.Valid || !B.Valid)
    return Expr::invalid();
  Expr Sum;
  Sum.Terms.reserve(A.Terms.size() + B.Terms.size());
  auto X = A.Terms.begin();
  auto Y = B.Terms.begin();
  while (X != A.Terms.end() && Y != B.Terms.end()) {
    if (X->Factors != Y->Factors) {
      Sum.Terms.push_back(comesFirst(X->Factors, Y->Factors) ? *X++ : *Y++);
      continue;
    }
    int64_t Coefficient = X->Coefficient + Y->Coefficient;
    if (!inRange(Coefficient))
      return Expr::invalid();
    if (Coefficient != 0)
      Sum.Terms.push_back({Coefficient, X->Factors});
    ++X;
    ++Y;
  }
  Sum.Terms.insert(Sum.Terms.end(), X, A.Terms.end());
  Sum.Terms.insert(Sum.Terms.end(), Y, B.Terms.end());
  return Sum.Terms.size() > TermLimit ? Expr::invalid() : Sum;
}

Expr operator*(const Expr &A, const Expr &B) {
  if (!A.Valid || !B.Valid)
    return Expr::invalid();
  Expr Product;
  for (const Term &X : A.Terms)
    for (const Term &Y : B.Terms) {
      Term T;
      if (MulOverflow(X.Coefficient, Y.Coefficient, T.Coefficient))
        return Expr::invalid();
      std::ranges::merge(X.Factors, Y.Factors, std::back_inserter(T.Factors),
                         byId);
      Product = Product + T;
    }
  return Product;
}

Expr operator-(const Expr &A) {
  Expr Negated = A;
  for (Term &T : Negated.Terms)
    T.Coefficient = -T.Coefficient;
  return Negated;
}

} // namespace apb
