#include "apb/Symbolic/Guard.h"
#include "apb/Symbolic/Print.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;

namespace apb {

/// The terms of a sum stay below this together, so no order overflows.
static constexpr double SumLimit = 0x1.8p62;
/// No object is this large.
static constexpr double OffsetLimit = 0x1p52;
/// In characters. Nobody can check a longer test by reading it.
static constexpr size_t TestLengthLimit = 1000;
/// Doubles hold every integer up to this.
static constexpr double ExactLimit = 1e15;

/// How many loads lie between \p S and a variable.
static unsigned loadDepth(const Symbol &S) {
  unsigned Depth = 0;
  if (S.Op == Symbol::Kind::Value)
    forEachSymbol(S.Lhs, [&](const Symbol &Part) {
      Depth = std::max(Depth, 1 + loadDepth(Part));
    });
  return Depth;
}

static bool hasAddress(const Cond &C) {
  return C.mentions([](const Symbol &S) { return S.Type.IsAddress; });
}

/// Tests of plain variables come first. What is loaded through a loaded pointer
/// comes after the tests that show that pointer to be stable.
static std::tuple<unsigned, bool, unsigned, bool> rank(const Cond &C) {
  unsigned Depth = 0;
  bool HasArithmetic = !C.isComparison();
  C.forEachComparison([&](const Cond &Comparison) {
    HasArithmetic |= Comparison.kind() == Cond::Kind::RoughlyNonNegative ||
                     needsArithmetic(Comparison);
    forEachSymbol(Comparison.expr(), [&](const Symbol &S) {
      Depth = std::max(Depth, loadDepth(S));
    });
  });
  return {std::max(Depth, 1U), hasAddress(C), Depth, HasArithmetic};
}

void Guard::require(const Cond &C) {
  // Tests of addresses are many, and rarely imply each other.
  Cond Numeric;
  std::vector<Cond> Parts;
  for (const Cond &Part : C.conjuncts())
    if (hasAddress(Part))
      Parts.push_back(Part);
    else
      Numeric &= Part;
  Numeric = Prover.simplify(Numeric, Passed);
  append_range(Parts, Numeric.conjuncts());
  stable_sort(Parts,
              [](const Cond &A, const Cond &B) { return rank(A) < rank(B); });
  for (const Cond &Part : Parts) {
    NumbersTested = all_of(Numeric.conjuncts(), [&](const Cond &Test) {
      return rank(Test) < rank(Part) && hasAddress(Part);
    });
    append(Part);
  }
  NumbersTested = true;
}

void Guard::append(const Cond &Wanted) {
  Cond Numeric;
  for (const Cond &Part : Passed.conjuncts())
    if (!hasAddress(Part))
      Numeric &= Part;
  Cond C = Prover.simplify(Wanted, Numeric);
  if (C.isFalse() || !C.isValid())
    Usable = false;
  if (!Usable || C.isTrue() || is_contained(Passed.conjuncts(), C))
    return;
  if (C.kind() == Cond::Kind::And) {
    for (const Cond &Part : C.operands())
      append(Part);
    return;
  }
  protect(C);
  if (!Usable || is_contained(Passed.conjuncts(), C))
    return;
  std::string Text = Printer(Prover, Numeric).print(C);
  TooLong = Text.size() > TestLengthLimit;
  Usable = !TooLong;
  Tests.push_back(C.isComparison() ? Text : "(" + Text + ")");
  Passed &= C;
}

void Guard::protect(const Cond &C) {
  Usable &= C.isValid();
  C.forEachComparison([&](const Cond &Comparison) {
    protectSymbols(Comparison.expr());
    if (needsArithmetic(Comparison))
      limitMagnitude(Comparison.expr());
  });
}

void Guard::protect(const Expr &E) {
  Usable &= E.isValid();
  protectSymbols(E);
  if (!E.asSymbol())
    limitMagnitude(E);
}

void Guard::protectSymbols(const Expr &E) {
  for (const Term &T : E.terms())
    for (const Symbol *S : T.Factors) {
      if (!Usable || is_contained(Protected, S))
        continue;
      Protected.push_back(S);
      if (S->Op != Symbol::Kind::Value) {
        for (const Expr &Operand : {S->Lhs, S->Rhs}) {
          protectSymbols(Operand);
          limitMagnitude(Operand);
        }
        if (S->Op == Symbol::Kind::Quotient)
          append(gt(S->Rhs, 0));
        continue;
      }
      // A value may not be what says that it can be read.
      bool Circular = false;
      S->Requires.forEachSymbol(
          [&](const Symbol &Part) { Circular |= &Part == S; });
      if (S->Name.empty() || S->Varies || S->Requires.isFalse() || Circular) {
        Usable = false;
        Culprit = S;
        return;
      }
      append(S->Requires);
      // The loop itself uses this address, so computing it does not overflow.
      protectSymbols(S->Lhs);
    }
}

/// Notes the products that are small because memory that far away exists.
void Guard::useRealOffsets() {
  erase_if(Offsets, [&](const RealOffset &Real) {
    if (!Prover.proves(Passed, Real.When))
      return false;
    double Rest = 0;
    SmallVector<Term> Large;
    for (const Term &T : Real.Bytes.terms())
      if (magnitude(T) > OffsetLimit)
        Large.push_back(T);
      else
        Rest += magnitude(T);
    // Large terms of both signs could cancel.
    if (Large.size() == 1 || all_of(Large, [&](const Term &T) {
          return Prover.proves(Passed, ge(T, 0));
        }))
      for (const Term &T : Large)
        Limited.emplace_back(T.Factors,
                             (OffsetLimit + Rest) /
                                 std::abs(static_cast<double>(T.Coefficient)));
    return true;
  });
}

void Guard::limitMagnitude(const Expr &E) {
  if (magnitude(E) <= SumLimit)
    return;
  if (NumbersTested)
    useRealOffsets();
  double Share = SumLimit / static_cast<double>(E.terms().size());
  Usable &= std::abs(static_cast<double>(E.constantTerm())) <= Share;
  for (const Term &T : E.terms()) {
    double Room = Share / std::abs(static_cast<double>(T.Coefficient));
    double Limit =
        std::min(ExactLimit, std::pow(10, std::floor(std::log10(Room))));
    // C multiplies from the left, so each leading part must fit. It does if
    // the whole fits and the other factors are positive.
    for (size_t Count = T.Factors.size(); Count > 0; --Count) {
      Monomial Part(ArrayRef(T.Factors).take_front(Count));
      Expr Product = Term{1, Part};
      bool Implied = Count < T.Factors.size() &&
                     Prover.proves(Passed, gt(*T.Factors[Count], 0));
      if (Implied || magnitude(Product) <= Room ||
          any_of(Limited, [&](const auto &Old) {
            return Old.first == Part && Old.second <= Room;
          }))
        continue;
      Usable &= Limit >= 1;
      if (!Usable)
        return;
      Limited.emplace_back(Part, Limit);
      Expr Largest = static_cast<int64_t>(Limit);
      for (const Expr &Signed : {Product, -Product})
        if (!Prover.proves(Passed, le(Signed, Largest)))
          append(roughlyAtLeast(Largest, Signed));
    }
  }
}

} // namespace apb
