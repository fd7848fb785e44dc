#include "apb/Symbolic/Bounds.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb {

static constexpr size_t CaseLimit = 16;
static constexpr size_t InequalityLimit = 64;
/// The limits of a wider type are no use as a range.
static constexpr unsigned NarrowBits = 16;

static bool varies(const Symbol &S) { return S.Varies; }

namespace {
/// One conjunction of a condition: inequalities `E >= 0` that are linear in the
/// varying symbols, and a part without any.
struct Polyhedron {
  std::vector<Expr> Inequalities;
  Cond Fixed;
  /// False once it may hold points that the condition does not.
  bool Exact = true;

  void add(const Cond &C) {
    if (C.isValid() && !C.mentions(varies)) {
      Fixed &= C;
      return;
    }
    auto IsLinear = [](const Term &T) {
      return T.Factors.size() < 2 || !Expr(T).varies();
    };
    if (!C.isValid() || !all_of(C.expr().terms(), IsLinear) ||
        Inequalities.size() >= InequalityLimit)
      Exact = false;
    else if (!is_contained(Inequalities, C.expr()))
      Inequalities.push_back(C.expr());
  }

  Cond asCond(const Expr *Except = nullptr) const {
    Cond Result = Fixed;
    for (const Expr &E : Inequalities)
      if (&E != Except)
        Result &= ge(E, 0);
    return Result;
  }

  static int64_t slope(const Expr &E, const Symbol &S) {
    for (const Term &T : E.terms())
      if (T.Factors.size() == 1 && T.Factors[0] == &S)
        return T.Coefficient;
    return 0;
  }

  /// Whether an integer lies between these two limits whenever a real does.
  static bool meetExactly(const Expr &Lower, const Expr &Upper,
                          const Symbol &S) {
    int64_t A = slope(Lower, S);
    int64_t B = -slope(Upper, S);
    return A == 1 || B == 1 ||
           (A == B && (Lower + Upper).asConstant().value_or(-1) >= A - 1);
  }

  bool canEliminateExactly(const Symbol &S) const {
    for (const Expr &Lower : Inequalities)
      for (const Expr &Upper : Inequalities)
        if (slope(Lower, S) > 0 && slope(Upper, S) < 0 &&
            !meetExactly(Lower, Upper, S))
          return false;
    return true;
  }

  void eliminate(const Symbol &S) {
    Exact &= canEliminateExactly(S);
    std::vector<Expr> Old = std::exchange(Inequalities, {});
    for (const Expr &Lower : Old) {
      int64_t A = slope(Lower, S);
      if (A == 0)
        add(ge(Lower, 0));
      for (const Expr &Upper : Old)
        if (int64_t B = -slope(Upper, S); A > 0 && B > 0)
          add(ge(Lower * B + Upper * A, 0));
    }
  }

  /// Drops limits on \p S that the others imply, on each side that has several.
  void dropRedundant(const Symbol &S, Solver &Prover) {
    for (size_t I = Inequalities.size(); I-- > 0;) {
      const Expr &E = Inequalities[I];
      auto SameSide = [&](const Expr &Other) {
        return slope(Other, S) != 0 &&
               (slope(Other, S) > 0) == (slope(E, S) > 0);
      };
      if (slope(E, S) != 0 && count_if(Inequalities, SameSide) > 1 &&
          Prover.proves(asCond(&E), ge(E, 0)))
        Inequalities.erase(Inequalities.begin() + static_cast<long>(I));
    }
  }

  /// The varying symbols here and in \p E, innermost first.
  SmallVector<const Symbol *> variables(const Expr &E) const {
    SmallVector<const Symbol *> Result;
    auto Collect = [&](const Symbol &S) {
      if (S.Varies && !is_contained(Result, &S))
        Result.push_back(&S);
    };
    forEachSymbol(E, Collect);
    for (const Expr &Inequality : Inequalities)
      forEachSymbol(Inequality, Collect);
    sort(Result,
         [](const Symbol *A, const Symbol *B) { return A->Id > B->Id; });
    return Result;
  }
};
} // namespace

/// Intersects \p Cases with \p C. A disjunction that would give too many cases
/// is left out.
static void splitCases(const Cond &C, std::vector<Polyhedron> &Cases) {
  if (!C.mentions(varies) || C.kind() == Cond::Kind::NonNegative) {
    for (Polyhedron &Case : Cases)
      Case.add(C);
  } else if (C.kind() == Cond::Kind::And) {
    for (const Cond &Operand : C.operands())
      splitCases(Operand, Cases);
  } else if (C.kind() == Cond::Kind::Zero) {
    splitCases(ge(C.expr(), 0) & le(C.expr(), 0), Cases);
  } else if (C.kind() == Cond::Kind::NonZero) {
    splitCases(gt(C.expr(), 0) | lt(C.expr(), 0), Cases);
  } else if (C.kind() == Cond::Kind::Or &&
             Cases.size() * C.operands().size() <= CaseLimit) {
    std::vector<Polyhedron> Old = std::exchange(Cases, {});
    for (const Cond &Operand : C.operands()) {
      std::vector<Polyhedron> Part = Old;
      splitCases(Operand, Part);
      append_range(Cases, Part);
    }
  } else {
    for (Polyhedron &Case : Cases)
      Case.Exact = false;
  }
}

static std::vector<Polyhedron> casesOf(const Cond &C, Solver &Prover) {
  std::vector<Polyhedron> Cases(1);
  splitCases(C, Cases);
  if (Cases.size() > 1)
    erase_if(Cases,
             [&](const Polyhedron &P) { return !Prover.mayHold(P.asCond()); });
  return Cases;
}

/// Eliminates the variables that \p E does not mention, while that is exact.
static void eliminateOthers(Polyhedron &P, const Expr &E, Solver &Prover) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const Symbol *S : P.variables(E)) {
      if (E.mentions(*S))
        continue;
      if (!P.canEliminateExactly(*S))
        P.dropRedundant(*S, Prover);
      if (P.canEliminateExactly(*S)) {
        P.eliminate(*S);
        Changed = true;
      }
    }
  }
}

static void eliminateAll(Polyhedron &P, Solver &Prover) {
  for (;;) {
    eliminateOthers(P, 0, Prover);
    if (P.Inequalities.empty())
      return;
    P.eliminate(*P.variables(0).front());
  }
}

Cond projectOut(const Cond &C, Solver &Prover, bool *Exact) {
  if (Prover.exhausted()) {
    if (Exact)
      *Exact = false;
    return {};
  }
  Cond Result = Cond::never();
  bool AllExact = true;
  for (Polyhedron &P : casesOf(C, Prover)) {
    eliminateAll(P, Prover);
    AllExact &= P.Exact;
    Result |= P.Fixed;
  }
  if (Exact)
    *Exact = AllExact;
  return Result;
}

namespace {
/// Replaces one variable after another by the limit that makes E largest.
class Maximizer {
public:
  explicit Maximizer(Solver &Prover) : Prover(Prover) {}

  bool run(const Expr &E, Polyhedron P) {
    if (!E.isValid() || Prover.exhausted() || ++Steps > 16 * CaseLimit)
      return false;
    if (!E.varies()) {
      eliminateAll(P, Prover);
      if (!P.Fixed.isFalse())
        Result.merge({{{E, P.Fixed, P.Exact ? P.Fixed : Cond::never()}}, {}},
                     Prover);
      return true;
    }
    eliminateOthers(P, E, Prover);
    if (P.Fixed.isFalse())
      return true;
    SmallVector<const Symbol *> Variables = P.variables(E);
    const Symbol &S = **find_if(
        Variables, [&](const Symbol *Other) { return E.mentions(*Other); });
    Expr Slope = E.coefficientOf(S);
    int Sign = signOf(Slope, P);
    if (Sign == 0)
      return false;

    P.dropRedundant(S, Prover);
    SmallVector<Expr> Limits;
    for (const Expr &Inequality : P.Inequalities) {
      int64_t Scale = -Sign * Polyhedron::slope(Inequality, S);
      if (Scale <= 0)
        continue;
      // Scale * Sign * S <= Rest.
      Expr Rest = Inequality.substitute(S, 0);
      if (Scale > 1 && Rest.varies())
        return runWithFraction(E, std::move(P), S, Sign * Scale, Rest);
      if (Scale > 1)
        P.Exact &= Prover.proves(P.asCond(), ge(Rest, 0));
      Limits.push_back(Scale == 1 ? Rest : quotientOf(Rest, Scale));
    }
    if (Limits.empty())
      return false;
    P.eliminate(S);
    if (none_of(Limits, [](const Expr &Limit) { return Limit.varies(); })) {
      while (Limits.size() > 1) {
        Expr Last = Limits.pop_back_val();
        Limits.back() = Sign > 0 ? minOf(Limits.back(), Last)
                                 : -maxOf(-Limits.back(), -Last);
      }
    }
    return all_of(Limits, [&](const Expr &Limit) {
      Polyhedron Case = P;
      for (const Expr &Other : Limits)
        Case.add(le(Limit, Other));
      return (Limits.size() > 1 && !Prover.mayHold(Case.asCond())) ||
             run(E.substitute(S, Limit * Sign), std::move(Case));
    });
  }

  Maximum Result;

private:
  /// Handles `Scale * S <= Rest`, where rounding depends on other variables.
  bool runWithFraction(const Expr &E, Polyhedron P, const Symbol &S,
                       int64_t Scale, const Expr &Rest) {
    if (auto [Whole, Left] = E.coefficientOf(S).divide(Scale); Left.isZero()) {
      P.eliminate(S);
      P.Exact = false;
      return run(E.substitute(S, 0) + Whole * Rest, std::move(P));
    }
    for (const Symbol *Other : P.variables(E))
      if (Other != &S && Rest.mentions(*Other)) {
        if (E.mentions(*Other))
          return false;
        P.eliminate(*Other);
      }
    return run(E, std::move(P));
  }

  /// 1 if the slope is never negative, -1 if never positive, else 0.
  int signOf(const Expr &Slope, const Polyhedron &P) {
    if (!Slope.isValid())
      return 0;
    int Likely = Slope.terms().front().Coefficient > 0 ? 1 : -1;
    if (Slope.asConstant())
      return Likely;
    Cond Given = P.asCond();
    for (int Sign : {Likely, -Likely})
      if (Prover.proves(Given, ge(Slope * Sign, 0)))
        return Sign;
    if (Slope.varies())
      return 0;
    Result.Assumed &= ge(Slope * Likely, 0);
    return Likely;
  }

  Solver &Prover;
  size_t Steps = 0;
};
} // namespace

std::optional<Maximum> maximize(const Expr &E, const Cond &Domain,
                                Solver &Prover) {
  if (Prover.exhausted())
    return std::nullopt;
  Cond Full = Domain;
  auto AddTypeLimits = [&](const Symbol &S) {
    if (S.Varies && S.Type.Bits <= NarrowBits)
      Full &= le(S, S.Type.max().value_or(0));
    if (S.Varies && (S.Type.Bits <= NarrowBits || !S.Type.Signed))
      Full &= ge(S, S.Type.min().value_or(0));
  };
  forEachSymbol(E, AddTypeLimits);
  Domain.forEachComparison(
      [&](const Cond &C) { forEachSymbol(C.expr(), AddTypeLimits); });

  Maximizer Search(Prover);
  for (Polyhedron &P : casesOf(Full, Prover))
    if (!Search.run(E, std::move(P)))
      return std::nullopt;
  return std::move(Search.Result);
}

void Maximum::merge(const Maximum &Other, Solver &Prover, const Cond &Given) {
  Assumed &= Other.Assumed;
  // Lets Winner stand in for Loser, if it is never smaller.
  auto Absorb = [&](Bound &Winner, const Bound &Loser) {
    std::optional<int64_t> Gap = (Winner.Value - Loser.Value).asConstant();
    if (Gap ? *Gap < 0
            : !Prover.proves(Loser.Covers & Given & Assumed,
                             le(Loser.Value, Winner.Value)))
      return false;
    Winner.Covers |= Loser.Covers;
    if (Winner.Covers.kind() == Cond::Kind::Or &&
        Winner.Covers.operands().size() > 4)
      Winner.Covers = {};
    if (Gap == 0)
      Winner.AttainedIf |= Loser.AttainedIf;
    return true;
  };
  for (Bound New : Other.Bounds) {
    if (any_of(Bounds, [&](Bound &Old) { return Absorb(Old, New); }))
      continue;
    erase_if(Bounds, [&](const Bound &Old) { return Absorb(New, Old); });
    Bounds.push_back(std::move(New));
  }
}

Expr Maximum::value() const {
  Expr Result = Bounds.empty() ? Expr::invalid() : Bounds.front().Value;
  for (const Bound &B : Bounds)
    Result = B.Value == Result ? Result : maxOf(Result, B.Value);
  return Result;
}

Expr Maximum::negatedValue() const {
  Expr Result = Bounds.empty() ? Expr::invalid() : -Bounds.front().Value;
  for (const Bound &B : Bounds)
    Result = -B.Value == Result ? Result : minOf(Result, -B.Value);
  return Result;
}

} // namespace apb
