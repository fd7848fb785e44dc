#include "Grid.h"
#include <numeric>

using namespace llvm;

namespace apb::tasks {

/// In blocks, how far from its own a call may reach.
static constexpr int Reach = 2;

namespace {
struct Use {
  Node *By = nullptr;
  const Access *What = nullptr;
  /// Symbols from this one on change within the call.
  unsigned FirstInner = 0;

  bool isOuter(const Symbol &S) const { return S.Id < FirstInner || !S.Varies; }
  Expr outerPart(const Expr &E) const {
    return termsOf(E, [&](const Symbol &S) { return isOuter(S); });
  }
};

/// One dimension: for each use, where it starts and how long it is.
struct Axis {
  std::vector<std::pair<Expr, Expr>> Spans;
  /// The bytes of a step along it, and the steps in an element.
  Expr Stride = 1;
  int64_t Element = 1;
};

class Grid {
public:
  Grid(Walker &Code, const Root &In, ArrayRef<Use> Uses, Cond Needed,
       bool MayTestLength)
      : Needed(std::move(Needed)), Code(Code), In(In), Uses(Uses),
        MayTestLength(MayTestLength), Offsets(Uses.size(), {0}) {}

  /// \p Row is the length of a row in bytes, or zero if there are no rows.
  bool fit(const Expr &Row) {
    Axis Rows{.Stride = Row}, Columns{.Element = In.Element};
    Needed &= Row.isZero() ? Cond() : gt(Row, 0);
    for (const Use &Next : Uses) {
      const Access &Own = *Next.What;
      auto [Down, Across] =
          Row.isZero() ? std::pair(Row, Own.Begin) : split(Own.Begin, Row);
      Rows.Spans.emplace_back(Down, 1);
      Columns.Spans.emplace_back(Across, Own.End - Own.Begin);
    }
    for (const Axis *Along : {&Rows, &Columns})
      for (Term Length = blockLength(*Along);
           const Symbol *Factor : Length.Factors)
        Needed &= gt(*Factor, 0);
    Step = Row.isZero() ? Expr() : Term{1, blockLength(Columns).Factors};
    for (auto [Next, Span] : zip(Uses, Columns.Spans))
      if (!Row.isZero() &&
          (!require(*Next.What, -Span.first, 0) ||
           !require(*Next.What, Span.first + Span.second, Row)))
        return false;
    return divide(Rows) && divide(Columns);
  }

  void addItems() const {
    for (auto [Next, Own] : zip(Uses, Offsets))
      for (const Expr &Offset : Own)
        Next.By->add({&In, Offset, Next.What->Writes});
  }

  Cond Needed;
  Expr Elements = 1;

private:
  bool holds(const Access &Own, const Cond &Goal) {
    return Code.Proofs.proves(Own.When & Needed, Goal);
  }

  /// In `for (k = 0; k < n; k += b)`, a whole block is left if `b` divides `n`.
  /// Returns
  /// such facts, and adds the tests to \p More.
  Cond wholeSteps(const Cond &When, Cond &More) const {
    Cond Facts;
    for (const Cond &Part : When.conjuncts()) {
      if (Part.kind() != Cond::Kind::NonNegative || Step.degree() != 1)
        continue;
      auto [Steps, Rest] = (Part.expr() + 1).divide(Step);
      if (Steps.varies() && Rest.isValid() && !Rest.varies() &&
          Rest.degree() > 0 && Rest.constantTerm() == 0) {
        More &= eq(Rest, quotientOf(Rest, Step) * Step);
        Facts &= ge(Part.expr() + 1, Step);
      }
    }
    return Facts;
  }

  /// Makes `End <= Limit` hold, if need be by a test.
  bool require(const Access &Own, const Expr &End, const Expr &Limit) {
    if (holds(Own, le(End, Limit)))
      return true;
    Cond More = Needed, When = Own.When & wholeSteps(Own.When, More);
    Expr Most = upperLimit(Code.Proofs, End - Limit, When, More);
    // A multiple of the limit is below it only in odd cases.
    if ((Most + Limit).degree() > Limit.degree() &&
        Limit.mentions(
            [&](const Symbol &S) { return (Most + Limit).mentions(S); }))
      return false;
    More &= le(Most, 0);
    constexpr int64_t Large = 1024;
    if (!More.isValid() ||
        !Code.Proofs.mayHold(
            {}, More & When & (Limit.asConstant() ? Cond() : ge(Limit, Large)) &
                    (Step.degree() == 1 ? gt(Step, 2) : Cond())))
      return false;
    Needed = std::move(More);
    return true;
  }

  /// What divides all steps from one call to another; zero if there are none.
  Term blockLength(const Axis &Along) const {
    Term Length;
    for (auto [Next, Span] : zip(Uses, Along.Spans))
      for (Expr Outer = Next.outerPart(Span.first);
           const Term &T : Outer.terms()) {
        if (!Expr(T).varies())
          continue;
        Monomial Fixed, Common;
        copy_if(T.Factors, std::back_inserter(Fixed),
                [](const Symbol *S) { return !S->Varies; });
        std::ranges::set_intersection(Fixed, Length.Factors,
                                      std::back_inserter(Common), {},
                                      &Symbol::Id, &Symbol::Id);
        Length = {std::gcd(Length.Coefficient, T.Coefficient),
                  Length.Coefficient == 0 ? Fixed : Common};
      }
    return Length;
  }

  /// The block of a use, and the steps from that to the first and the last that
  /// it touches.
  struct Place {
    Expr Block;
    int First = 0, Last = 0;
  };

  std::optional<Place> place(const Use &Own, const Expr &Begin,
                             const Expr &Size, const Expr &Length) {
    Place Result{Own.outerPart(Begin).divide(Length).first};
    Expr Within = Begin - Result.Block * Length;
    for (Result.First = Reach;
         Result.First >= -Reach &&
         !holds(*Own.What, ge(Within, Length * Result.First));)
      --Result.First;
    for (Result.Last = Result.First;
         Result.Last <= Reach &&
         !holds(*Own.What, le(Within + Size, Length * (Result.Last + 1)));)
      ++Result.Last;
    if (Result.First >= -Reach &&
        Result.Last > (Own.What->Writes ? Result.First : Reach) &&
        MayTestLength &&
        require(*Own.What, Within + Size - Length * Result.First, Length))
      Result.Last = Result.First;

    bool Fits = Result.First >= -Reach && Result.Last <= Reach &&
                Result.Last - Result.First <= (Own.What->Writes ? 0 : 2);
    return Fits ? std::optional(Result) : std::nullopt;
  }

  bool divide(const Axis &Along) {
    Term Common = blockLength(Along);
    if (Common.Coefficient == 0)
      return true;
    Expr Length = Common;

    // The blocks start at the array, or after a border.
    std::vector<Expr> Origins = {0};
    for (auto [Next, Span] : zip(Uses, Along.Spans))
      if (Expr Rest = termsOf(Span.first, isFixed).divide(Length).second;
          Next.What->Writes && !is_contained(Origins, Rest))
        Origins.push_back(Rest);
    for (Cond Before = Needed; const Expr &Origin : Origins) {
      Needed = Before;
      std::vector<Place> Places;
      for (auto [Next, Span] : zip(Uses, Along.Spans)) {
        std::optional<Place> Found =
            place(Next, Span.first - Origin, Span.second, Length);
        if (!Found)
          break;
        Places.push_back(*Found);
      }
      if (Places.size() < Uses.size())
        continue;
      // Of a block before the first, only the last element is in the array.
      bool HasBorder =
          !Origin.isZero() && any_of(Places, [](const Place &Next) {
            return Next.First < Next.Last;
          });
      Expr Shift = Origin + (HasBorder ? Length - Along.Element : 0);
      for (auto [Own, Where] : zip(Offsets, Places))
        for (const Expr &Old : std::exchange(Own, {}))
          for (int Step = Where.First; Step <= Where.Last; ++Step)
            Own.push_back(Old + ((Where.Block + Step) * Length + Shift) *
                                    Along.Stride);
      Elements = Elements * Length.floorCoefficients(Along.Element);
      return true;
    }
    return false;
  }

  Walker &Code;
  const Root &In;
  ArrayRef<Use> Uses;
  bool MayTestLength;
  /// The symbols in the width of a tile.
  Expr Step;
  /// For each use: the items of its blocks.
  std::vector<std::vector<Expr>> Offsets;
};
} // namespace

std::optional<Expr> addItems(Walker &Code, const Root &In,
                             MutableArrayRef<Node> Nodes, Cond &Needed) {
  std::vector<Use> Uses;
  std::vector<Expr> Rows = {0};
  for (Node &Next : Nodes)
    for (const Access &Own : Next.Touches) {
      if (Own.In != &In)
        continue;
      const Use &New = Uses.emplace_back(
          Use{&Next, &Own, Code.Moments[Next.Statement].FirstSymbol});
      forEachSymbol(Own.Begin, [&](const Symbol &S) {
        Expr Step = Own.Begin.coefficientOf(S);
        if (!New.isOuter(S) && Own.Writes && Step.isValid() && !Step.varies() &&
            Step.asConstant().value_or(INT64_MAX) > In.Element &&
            !is_contained(Rows, Step))
          Rows.push_back(Step);
      });
    }
  std::ranges::stable_partition(
      Uses, [](const Use &Next) { return Next.What->Writes; });
  if (all_of(Uses, [](const Use &Next) { return Next.What->isBounded(); }))
    for (bool MayTestLength : {false, true})
      for (const Expr &Row : Rows)
        if (Grid Blocks(Code, In, Uses, Needed, MayTestLength);
            Blocks.fit(Row)) {
          Blocks.addItems();
          Needed = std::move(Blocks.Needed);
          return Blocks.Elements;
        }
  for (const Use &Next : Uses)
    Next.By->add({&In, 0, Next.What->Writes});
  return std::nullopt;
}

} // namespace apb::tasks
