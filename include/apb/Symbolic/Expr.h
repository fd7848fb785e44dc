// Polynomials with integer coefficients over named values, such as the byte
// offset `8*n*i + 8*j` of `a[i * n + j]`. They denote mathematical integers:
// nothing wraps.

#ifndef APB_SYMBOLIC_EXPR_H
#define APB_SYMBOLIC_EXPR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace apb {

struct Symbol;

/// A product of symbols, sorted by Symbol::Id. The empty product is 1.
using Monomial = llvm::SmallVector<const Symbol *, 2>;
using SymbolPredicate = llvm::function_ref<bool(const Symbol &)>;

struct Term {
  int64_t Coefficient = 0;
  Monomial Factors;
  bool operator==(const Term &) const = default;
};

class Expr {
public:
  Expr() = default;
  Expr(int64_t Constant);
  Expr(const Symbol &S);
  Expr(Term T);

  /// The result of arithmetic whose coefficients outgrow 62 bits, or whose
  /// terms are too many. It spreads through all operations.
  static Expr invalid();
  bool isValid() const { return Valid; }

  /// Highest degree first, so the constant is last.
  llvm::ArrayRef<Term> terms() const { return Terms; }
  std::optional<int64_t> asConstant() const;
  const Symbol *asSymbol() const;
  int64_t constantTerm() const;
  bool isZero() const { return Valid && Terms.empty(); }
  unsigned degree() const;
  /// The greatest common divisor of the non-constant terms' coefficients.
  int64_t content() const;

  /// These two do not look inside min, max and division.
  bool mentions(const Symbol &S) const;
  bool mentions(SymbolPredicate Test) const;
  /// Whether a symbol that changes within the loop nest occurs.
  bool varies() const;

  /// C, where this is `C*S + Rest`; invalid if S occurs squared.
  Expr coefficientOf(const Symbol &S) const;
  Expr substitute(const Symbol &S, const Expr &Value) const;
  /// Divides each coefficient by \p Divisor, rounding down.
  Expr floorCoefficients(int64_t Divisor) const;

  /// Quotient and remainder, such that this is `Quotient*Divisor + Remainder`.
  /// The remainder keeps the terms that the divisor's first does not divide.
  std::pair<Expr, Expr> divide(const Expr &Divisor) const;

  friend Expr operator+(const Expr &A, const Expr &B);
  friend Expr operator*(const Expr &A, const Expr &B);
  friend Expr operator-(const Expr &A);
  friend Expr operator-(const Expr &A, const Expr &B) { return A + -B; }
  /// An invalid expression equals nothing.
  friend bool operator==(const Expr &A, const Expr &B) {
    return A.Valid && B.Valid && A.Terms == B.Terms;
  }

private:
  std::vector<Term> Terms;
  bool Valid = true;
};

} // namespace apb

#endif
