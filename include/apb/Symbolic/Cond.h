// Conditions over symbolic expressions: comparisons joined by "and" and "or".

#ifndef APB_SYMBOLIC_COND_H
#define APB_SYMBOLIC_COND_H

#include "apb/Symbolic/Expr.h"

namespace apb {

class Cond {
public:
  enum class Kind : uint8_t {
    And,
    Or,
    NonNegative, ///< expr() >= 0
    Zero,        ///< expr() == 0
    NonZero,     ///< expr() != 0
    /// expr() >= 0, evaluated in floating point: inexact, but it cannot
    /// overflow. Proofs draw nothing from it.
    RoughlyNonNegative,
  };

  /// True.
  Cond() = default;
  static Cond never();
  /// A comparison of \p E with zero, folded and divided by the common factor.
  static Cond test(Kind K, const Expr &E);

  Kind kind() const { return K; }
  const Expr &expr() const { return E; }
  llvm::ArrayRef<Cond> operands() const { return Operands; }
  bool isTrue() const { return K == Kind::And && Operands.empty(); }
  bool isFalse() const { return K == Kind::Or && Operands.empty(); }
  bool isComparison() const { return K != Kind::And && K != Kind::Or; }
  /// Whether all expressions in it are valid.
  bool isValid() const;

  /// The operands of an "and"; otherwise the condition itself.
  llvm::ArrayRef<Cond> conjuncts() const;
  void forEachComparison(llvm::function_ref<void(const Cond &)> Visit) const;
  /// Replaces each comparison by what \p Rewrite makes of it.
  Cond rewrite(llvm::function_ref<Cond(const Cond &)> Rewrite) const;
  Cond substitute(const Symbol &S, const Expr &Value) const;
  bool mentions(SymbolPredicate Test) const;
  bool mentions(const Symbol &S) const;
  /// Like apb::forEachSymbol(), for each comparison.
  void forEachSymbol(llvm::function_ref<void(const Symbol &)> Visit) const;

  Cond &operator&=(const Cond &Other) { return join(Kind::And, Other); }
  Cond &operator|=(const Cond &Other) { return join(Kind::Or, Other); }
  friend Cond operator&(Cond A, const Cond &B) { return std::move(A &= B); }
  friend Cond operator|(Cond A, const Cond &B) { return std::move(A |= B); }
  Cond operator!() const;
  bool operator==(const Cond &Other) const;

private:
  Cond &join(Kind Connective, const Cond &Other);

  Kind K = Kind::And;
  Expr E;
  std::vector<Cond> Operands;
};

inline Cond ge(const Expr &A, const Expr &B) {
  return Cond::test(Cond::Kind::NonNegative, A - B);
}
inline Cond le(const Expr &A, const Expr &B) { return ge(B, A); }
inline Cond gt(const Expr &A, const Expr &B) { return ge(A, B + 1); }
inline Cond lt(const Expr &A, const Expr &B) { return gt(B, A); }
inline Cond eq(const Expr &A, const Expr &B) {
  return Cond::test(Cond::Kind::Zero, A - B);
}
inline Cond ne(const Expr &A, const Expr &B) {
  return Cond::test(Cond::Kind::NonZero, A - B);
}
/// `A >= B`, in a form whose evaluation cannot overflow.
Cond roughlyAtLeast(const Expr &A, const Expr &B);

} // namespace apb

#endif
