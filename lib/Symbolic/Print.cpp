#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

static bool isAddress(const Symbol &S) { return S.Type.IsAddress; }

/// Addresses first, then what is added, then what is subtracted.
static SmallVector<Term> inPrintOrder(const Expr &E) {
  SmallVector<Term> Terms(E.terms());
  auto Rank = [](const Term &T) {
    if (T.Coefficient < 0)
      return 2;
    return Expr(T).mentions(isAddress) ? 0 : 1;
  };
  // The constant stays last, unless it is all that is added.
  bool AddsSymbols = any_of(Terms, [](const Term &T) {
    return T.Coefficient > 0 && !T.Factors.empty();
  });
  stable_sort(Terms, [&](const Term &A, const Term &B) {
    return std::pair(AddsSymbols && A.Factors.empty(), Rank(A)) <
           std::pair(AddsSymbols && B.Factors.empty(), Rank(B));
  });
  return Terms;
}

/// Round numbers from a billion up are easier to read with an exponent.
static std::string printLimit(int64_t Value, bool Floating) {
  std::string Text = std::to_string(Value);
  size_t Digits = Text.find_last_not_of('0') + 1;
  size_t Zeros = Text.size() - Digits;
  if (Zeros < (Floating ? 6 : 10) || std::abs(Value) > (int64_t(1) << 52))
    return Text;
  return Text.substr(0, Digits) + "e" + std::to_string(Zeros);
}

bool Printer::isInt(const Symbol &S) {
  if (S.Op != Symbol::Kind::Value)
    return fitsInt(S.Lhs) && fitsInt(S.Rhs);
  return !S.Type.IsAddress &&
         (S.Type.Bits < 32 || (S.Type.Bits == 32 && S.Type.Signed));
}

/// Whether `int` arithmetic gives the value of \p E, at every step.
bool Printer::fitsInt(const Expr &E) {
  auto InRange = [&](const Expr &Value) {
    return Value.asSymbol() ||
           Prover->proves(Given, ge(Value, INT32_MIN) & le(Value, INT32_MAX));
  };
  if (E.degree() > 1 || E.mentions([&](const Symbol &S) { return !isInt(S); }))
    return false;
  Expr Sum;
  return all_of(inPrintOrder(E), [&](const Term &T) {
    Sum = Sum + T;
    return std::abs(T.Coefficient) <= INT32_MAX &&
           InRange(Term{std::abs(T.Coefficient), T.Factors}) && InRange(Sum);
  });
}

std::string Printer::print(const Symbol &S) {
  if (S.Op == Symbol::Kind::Value)
    return S.Name.empty() ? "?" : S.Name;
  Arithmetic Mode = !Prover || isInt(S) ? Arithmetic::AsIs : Arithmetic::Wide;
  std::string A = printSum(S.Lhs, Mode);
  std::string B = printSum(S.Rhs, Mode);
  if (S.Op == Symbol::Kind::Quotient) {
    if (S.Lhs.terms().size() > 1)
      A = "(" + A + ")";
    if (!S.Rhs.asSymbol() && !S.Rhs.asConstant())
      B = "(" + B + ")";
    return "(" + A + " / " + B + ")";
  }
  bool IsMin = S.Op == Symbol::Kind::Min;
  if (!Prover)
    return (IsMin ? "min(" : "max(") + A + ", " + B + ")";
  return "(" + A + (IsMin ? " < " : " > ") + B + " ? " + A + " : " + B + ")";
}

/// Prints the magnitude of \p T; with \p Convert, in the type of \p Mode.
std::string Printer::printTerm(const Term &T, Arithmetic Mode, bool Convert) {
  int64_t Coefficient = std::abs(T.Coefficient);
  if (T.Factors.empty())
    return std::to_string(Coefficient);
  const WideSpelling &Wide = T.Factors.front()->Table->Wide;
  bool IsWide = Mode == Arithmetic::Wide;
  SmallVector<std::string> Factors;
  if (Coefficient != 1) {
    Factors.push_back(std::to_string(Coefficient));
    if (std::exchange(Convert, false))
      Factors.back() += IsWide ? Wide.Suffix : ".0";
  }
  for (const Symbol *S : T.Factors) {
    bool IsValue = S->Op == Symbol::Kind::Value;
    bool IsLong =
        IsValue ? S->Type.Bits == 64 && S->Type.Signed : IsWide && !isInt(*S);
    bool IsUnsignedLong = IsValue && S->Type.Bits == 64 && !S->Type.Signed;
    std::string Cast;
    if (Mode == Arithmetic::Floating && Convert)
      Cast = "(double)";
    if (Mode != Arithmetic::AsIs && S->Type.IsAddress)
      Cast += Wide.AddressCast;
    else if (IsWide && (IsUnsignedLong || (Convert && !IsLong)))
      Cast = "(" + Wide.Type + ")";
    Convert = false;
    Factors.push_back(Cast + print(*S));
  }
  return join(Factors, " * ");
}

std::string Printer::printSum(const Expr &E, Arithmetic Mode) {
  if (!E.isValid())
    return "?";
  std::string Text;
  // Whether the sum so far has the type of Mode.
  bool Converted = false;
  for (const Term &T : inPrintOrder(E)) {
    if (!Text.empty())
      Text += T.Coefficient < 0 ? " - " : " + ";
    else if (T.Coefficient < 0)
      Text = "-";
    bool Multiplies = T.Factors.size() > 1 || std::abs(T.Coefficient) != 1;
    Text += printTerm(T, Mode,
                      Mode != Arithmetic::AsIs && (Multiplies || !Converted));
    Converted |= !T.Factors.empty();
  }
  return Text.empty() ? "0" : Text;
}

std::string Printer::print(const Expr &E) {
  bool Plain =
      !Prover || (E.asSymbol() && !E.mentions(isAddress)) || fitsInt(E);
  return printSum(E, Plain ? Arithmetic::AsIs : Arithmetic::Wide);
}

namespace {
/// A comparison as `Left OPERATOR Right + Constant`.
struct Sides {
  Expr Left, Right;
  int64_t Constant = 0;
  StringRef Operator;

  explicit Sides(const Cond &C) {
    for (const Term &T : C.expr().terms())
      if (T.Factors.empty())
        Constant = -T.Coefficient;
      else if (T.Coefficient > 0)
        Left = Left + T;
      else
        Right = Right - T;
    if (C.kind() == Cond::Kind::Zero || C.kind() == Cond::Kind::NonZero) {
      Operator = C.kind() == Cond::Kind::Zero ? "==" : "!=";
      return;
    }
    bool HasAddress = C.expr().mentions(isAddress);
    bool Strict = Constant == 1 && !HasAddress;
    Constant -= Strict;
    Operator = Strict ? ">" : ">=";
    if (Left.isZero() || HasAddress) {
      std::swap(Left, Right);
      Constant = -Constant;
      Operator = Strict ? "<" : "<=";
    }
  }

  bool needsArithmetic() const {
    const Symbol *A = Left.asSymbol();
    const Symbol *B = Right.asSymbol();
    if (!A || A->Type.IsAddress)
      return true;
    if (Right.isZero())
      return Constant < 0 && !A->Type.Signed;
    return !B || B->Type.IsAddress || Constant != 0 ||
           A->Type.Signed != B->Type.Signed;
  }
};
} // namespace

bool needsArithmetic(const Cond &Comparison) {
  return Comparison.kind() != Cond::Kind::RoughlyNonNegative &&
         Sides(Comparison).needsArithmetic();
}

std::string Printer::printComparison(const Cond &C) {
  if (!C.isValid())
    return "?";
  Sides S(C);
  std::string Operator = (" " + S.Operator + " ").str();
  bool Rough = C.kind() == Cond::Kind::RoughlyNonNegative;
  if (S.Right.isZero() && (Rough || !S.needsArithmetic()))
    return printSum(S.Left,
                    Rough && Prover ? Arithmetic::Floating : Arithmetic::AsIs) +
           Operator + printLimit(S.Constant, Rough);
  if (S.Constant < 0 && !S.Right.isZero())
    S.Left = S.Left - S.Constant;
  else
    S.Right = S.Right + S.Constant;
  Arithmetic Mode = Rough ? Arithmetic::Floating : Arithmetic::Wide;
  if (!Prover || (!Rough && (!needsArithmetic(C) ||
                             (fitsInt(S.Left) && fitsInt(S.Right)))))
    Mode = Arithmetic::AsIs;
  return printSum(S.Left, Mode) + Operator + printSum(S.Right, Mode);
}

std::string Printer::print(const Cond &C) {
  if (C.isComparison())
    return printComparison(C);
  if (C.operands().empty())
    return C.isTrue() ? "1" : "0";
  SmallVector<std::string> Parts;
  for (const Cond &Operand : C.operands())
    Parts.push_back(Operand.isComparison() ? print(Operand)
                                           : "(" + print(Operand) + ")");
  return join(Parts, C.kind() == Cond::Kind::And ? " && " : " || ");
}

} // namespace apb
