#include "Subscripts.h"
#include <numeric>

using namespace llvm;

namespace apb {

SmallVector<Expr, 4> partsOf(const Address &At) {
  SmallVector<Expr, 4> Parts;
  for (const Address::Step &S : At.Steps)
    Parts.push_back(S.Index * S.Stride);
  return Parts;
}

Expr sumOf(ArrayRef<Expr> Parts) {
  Expr Sum;
  for (const Expr &Part : Parts)
    Sum = Sum + Part;
  return Sum;
}

Expr takeRows(SmallVectorImpl<Expr> &Parts, const Expr &Stride,
              const Cond &Where, Solver &Prover) {
  Expr Rows;
  std::optional<int64_t> Fixed = Stride.asConstant();
  for (Expr &Part : Parts) {
    auto [Whole, Rest] = Part.divide(Stride);
    // In `100 * (i - 1) + j + 1`, the constant belongs to the nearest row.
    if (Fixed && (Whole.degree() > 0 || Rest.degree() == 0)) {
      int64_t Bias = Rest.degree() > 0 ? *Fixed / 2 : 0;
      int64_t Shift = divideFloorSigned(Rest.constantTerm() + Bias, *Fixed);
      Whole = Whole + Shift;
      Rest = Rest - Stride * Shift;
    }
    Rows = Rows + Whole;
    Part = Rest;
  }
  // In `n * i + n - 1 - j`, the second n does not.
  Expr Rest = sumOf(Parts);
  bool Subtracts =
      any_of(Rest.terms(), [](const Term &T) { return T.Coefficient < 0; });
  if (Subtracts && Prover.proves(Where, lt(Rest, 0))) {
    Parts.push_back(Stride);
    return Rows - 1;
  }
  return Rows;
}

static Expr positive(const Expr &E) {
  return E.terms().front().Coefficient < 0 ? -E : E;
}

/// The lengths that rows may have, longest first.
static std::vector<Expr> candidateStrides(ArrayRef<Subscripted> All,
                                          const Nest &Model) {
  std::vector<Expr> Strides;
  int64_t Widest = 0;
  auto Add = [&](const Expr &Stride) {
    if (!Stride.isValid() || Stride.isZero() || Stride.varies())
      return;
    Expr New = positive(Stride);
    for (Expr &Old : Strides) {
      if (Old == New)
        return;
      // Rows of `2 * n` and of `3 * n` are rows of n.
      int64_t A = Old.terms().front().Coefficient;
      int64_t B = New.terms().front().Coefficient;
      if (New.degree() > 0 && Old * B == New * A) {
        Old = (Old * std::gcd(A, B)).floorCoefficients(A);
        return;
      }
    }
    Strides.push_back(New);
  };
  for (const Subscripted &S : All) {
    Widest = std::max(Widest, S.Of->Size);
    for (const Address::Step &Step : S.Of->At.Steps) {
      if (&Step != &S.Of->At.Steps.back())
        Add(Step.Stride);
      SmallVector<Expr> Slopes;
      forEachSymbol(Step.Index, [&](const Symbol &Part) {
        Expr Slope = Step.Index.coefficientOf(Part) * Step.Stride;
        if (Slope.isValid() && !Slope.isZero() &&
            (Part.Varies || Model.isOuterCounter(Part)))
          Slopes.push_back(positive(Slope));
      });
      for (const Expr &Slope : Slopes)
        if (Slope.degree() > 0 || any_of(Slopes, [&](const Expr &Other) {
              return (Slope - Other).asConstant().value_or(0) > 0;
            }))
          Add(Slope);
    }
  }
  erase_if(Strides, [&](const Expr &Stride) {
    return Stride.asConstant().value_or(INT64_MAX) <= Widest;
  });
  stable_sort(Strides, [](const Expr &A, const Expr &B) {
    return std::pair(A.degree(), A.terms().front().Coefficient) >
           std::pair(B.degree(), B.terms().front().Coefficient);
  });
  return Strides;
}

/// Assumes that all \p Columns lie within a window of \p Stride bytes.
static bool assumeWithinRow(ArrayRef<Subscripted> All, ArrayRef<Expr> Columns,
                            const Expr &Stride, Nest &Model) {
  Maximum Above;
  Maximum Below;
  std::vector<std::pair<const Access *, Expr>> Seen;
  for (auto [S, Column] : zip(All, Columns)) {
    const Access &A = *S.Of;
    if (any_of(Seen, [&, &Column = Column](const auto &Old) {
          return Old.second == Column && Old.first->Size == A.Size &&
                 Old.first->Coarse.May == A.Coarse.May;
        }))
      continue;
    Seen.emplace_back(&A, Column);
    auto Extend = [&](Maximum &Limit, const Expr &E) {
      std::optional<Maximum> Part =
          E.asConstant() ? Maximum{{{E, {}, {}}}, {}}
                         : maximize(E, A.Coarse.May, Model.Prover);
      if (Part)
        Limit.merge(*Part, Model.Prover);
      return Part.has_value();
    };
    if (!Extend(Above, Column + A.Size) || !Extend(Below, -Column))
      return false;
  }
  Cond Fits = Above.Assumed & Below.Assumed;
  for (const Bound &High : Above.Bounds)
    for (const Bound &Low : Below.Bounds)
      Fits &= le(High.Value + Low.Value, Stride);
  return Fits.isTrue() || (Model.Prover.mayHold(Fits & Model.whenLoopsRun(2)) &&
                           Model.assume(Assumption::Kind::RowLength, Fits,
                                        locationOf(*All.front().Of->Site)));
}

std::vector<Subscripted> recoverSubscripts(ArrayRef<Access> All, Nest &Model) {
  std::vector<Subscripted> Result;
  std::vector<SmallVector<Expr, 4>> Parts;
  for (const Access &A : All)
    if (none_of(Result, [&](const Subscripted &Old) {
          return Old.Of->Offset == A.Offset && Old.Of->Size == A.Size &&
                 Old.Of->Writes == A.Writes && Old.Of->Promoted == A.Promoted &&
                 Old.Of->Runs.May == A.Runs.May;
        })) {
      Result.push_back({&A, {}, A.Offset});
      Parts.push_back(partsOf(A.At));
    }

  for (const Expr &Stride : candidateStrides(Result, Model)) {
    std::vector<SmallVector<Expr, 4>> Left = Parts;
    std::vector<Expr> Rows;
    std::vector<Expr> Columns;
    for (auto [S, Mine] : zip(Result, Left)) {
      Rows.push_back(takeRows(Mine, Stride, S.Of->Coarse.May, Model.Prover));
      Columns.push_back(sumOf(Mine));
    }
    auto IsValid = [](const Expr &E) { return E.isValid(); };
    if (!all_of(Rows, IsValid) || !all_of(Columns, IsValid))
      continue;
    // What all accesses share cannot tell them apart, and needs no assumption.
    bool OneRow = all_equal(Rows) && !Rows.front().varies();
    if (!OneRow && !assumeWithinRow(Result, Columns, Stride, Model))
      continue;
    for (auto [S, Row, Column] : zip(Result, Rows, Columns)) {
      S.Rows.push_back(Row);
      S.Column = Column;
    }
    Parts = std::move(Left);
  }
  return Result;
}

} // namespace apb
