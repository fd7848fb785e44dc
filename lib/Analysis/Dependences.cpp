#include "Dependences.h"

using namespace llvm;

namespace apb {

/// An assumption must leave room for loops of this length.
static constexpr int64_t ManyIterations = 1 << 20;

Dependences::Dependences(Nest &Model, const Accesses &All)
    : Model(Model), All(All), Second(*Model.Facts.Symbols, /*Fixed=*/false) {
  for (const auto &[Within, Use] : All.Objects)
    if (Within->isRow())
      addRows(*Within, Use);
    else if (Use.isWritten() && !Use.Named)
      Written[Within] = recoverSubscripts(Use.Accesses, Model);
}

/// The object that \p Row is reached from, and the offset in each table.
static const Object *pathTo(const Object &Row, SmallVectorImpl<Expr> &Offsets) {
  if (!Row.isRow())
    return &Row;
  const Object *Root = pathTo(*Row.Holder, Offsets);
  Offsets.push_back(Row.HeldAt);
  return Root;
}

void Dependences::addRows(const Object &Row, const ObjectUse &Use) {
  SmallVector<Expr, 3> Path;
  const Object *Root = pathTo(Row, Path);
  auto *Family = find_if(Rows, [&](const auto &Entry) {
    SmallVector<Expr, 3> Other;
    return pathTo(*Entry.first, Other) == Root && Other.size() == Path.size();
  });
  std::vector<Subscripted> &Shaped =
      Family == Rows.end() ? Rows[&Row] : Family->second;
  for (const Access &A : Use.Accesses)
    Shaped.push_back({&A, Path, A.Offset});
}

const Subscripted &Dependences::shapeOf(const Access &A) const {
  return *find_if(Written.find(A.At.Within)->second, [&](const Subscripted &S) {
    return S.Of->Offset == A.Offset;
  });
}

Cond Dependences::bothRun(const Subscripted &A, const Subscripted &B,
                          ArrayRef<const Loop *> Loops) {
  Cond Both = A.Of->Runs.May & Second.in(B.Of->Runs.May);
  for (const Loop *L : Loops) {
    const LoopModel &Level = Model.modelOf(*L);
    Expr Distance = Second.in(*Level.Counter) - *Level.Counter;
    Both &= L == Loops.back()
                ? ge(Distance, Level.Gap) | ge(-Distance, Level.Gap)
                : eq(Distance, 0);
  }
  for (const RunningTotal &Total : Model.runningTotals())
    if (Loops.size() == 1 && A.Of->Offset.mentions(*Total.Value) &&
        B.Of->Offset.mentions(*Total.Value)) {
      Expr Ahead = Second.of(*Total.Value) - Expr(*Total.Value);
      Both &= ge(Ahead, Total.Step) | ge(-Ahead, Second.in(Total.Step));
    }
  return Both;
}

Cond Dependences::relation(const Subscripted &A, const Subscripted &B,
                           ArrayRef<const Loop *> Loops) {
  // Most pairs are told apart by one subscript, at a glance.
  auto NamesIteration = [&](const Expr &E, int64_t Width) {
    if (Loops.empty())
      return false;
    const Symbol &Counter = *Model.modelOf(*Loops.back()).Counter;
    return std::abs(E.coefficientOf(Counter).asConstant().value_or(0)) >=
               Width &&
           !E.substitute(Counter, 0).varies();
  };
  for (auto [X, Y] : zip(A.Rows, B.Rows))
    if (X == Y ? NamesIteration(X, 1)
               : X.asConstant().has_value() && Y.asConstant().has_value())
      return Cond::never();
  if (A.Column == B.Column &&
      NamesIteration(A.Column, std::max(A.Of->Size, B.Of->Size)))
    return Cond::never();

  Expr Gap = Second.in(B.Column) - A.Column;
  Cond Meet = lt(Gap, A.Of->Size) & gt(Gap, -B.Of->Size);
  for (auto [X, Y] : zip(A.Rows, B.Rows))
    Meet &= eq(X, Second.in(Y));
  return Meet.isFalse() ? Meet : Meet & bothRun(A, B, Loops);
}

bool Dependences::assumeApart(const Subscripted &A, const Subscripted &B,
                              ArrayRef<const Loop *> Loops) {
  Cond Meet = relation(A, B, Loops);
  if (!Model.Prover.hasSolution(Meet))
    return true;
  // Where the two do not both run, any answer will do.
  Cond Apart =
      Model.Prover.simplify(!projectOut(Meet, Model.Prover),
                            projectOut(bothRun(A, B, Loops), Model.Prover));
  return Model.Unassuming.mayHold(Apart & Model.whenLoopsRun(ManyIterations)) &&
         Model.assume(Assumption::Kind::Independent, Apart,
                      locationOf(*A.Of->Site));
}

bool Dependences::isIndirect(const Access &A) const {
  Expr Where = *A.At.Within->Base + A.Offset;
  auto IsData = [&](const Symbol &S) { return Model.isOpaque(S); };
  auto StartsAtData = [&](const Symbol &S) {
    const Loop *L = Model.loopOf(S);
    return L ? Model.modelOf(*L).First.mentions(IsData) : IsData(S);
  };
  SmallVector<Expr, 3> Path = {A.Offset};
  pathTo(*A.At.Within, Path);
  return Model.followsTop(Where) &&
         any_of(Path, [&](const Expr &E) { return E.mentions(StartsAtData); });
}

std::optional<Conflict> Dependences::check(const Object &Within,
                                           ArrayRef<Subscripted> Shaped) {
  auto StableValue = [&](const Access &A) -> const Symbol * {
    for (const StableLoad &Load : Model.stableLoads())
      if (!A.Writes && Load.From.Within == &Within && !Load.Value->Varies &&
          Load.From.offset() == A.Offset)
        return Load.Value;
    return nullptr;
  };
  const Loop *Top = Model.Code.Top;
  std::optional<Conflict> Indirect;
  for (const Subscripted &B : Shaped) {
    const Symbol *Stable = StableValue(*B.Of);
    // The directive reads its limit once, and the original each time.
    Model.Facts.NeedsOriginal |= Stable != nullptr;
    for (const Subscripted &A : Shaped) {
      if (!A.Of->Writes || (B.Of->Writes && &A > &B) ||
          (A.Of->Promoted && A.Of->Promoted == B.Of->Promoted))
        continue;
      // Not even its own iteration may reach a value that is kept elsewhere.
      bool IsKept = Stable || A.Of->Promoted || B.Of->Promoted;
      bool IsIndirect = !IsKept && isIndirect(*A.Of);
      if (IsIndirect && (Indirect || Within.isRow()))
        continue;
      Reason Found{Reason::Kind::Dependence, Within.label(),
                   B.Of->Writes ? "writes" : "reads"};
      if (assumeApart(A, B, Top)) {
        if (!IsKept || assumeApart(A, B, {}))
          continue;
        if (Stable)
          Found = {Reason::Kind::Overwritten,
                   Stable->Name.empty() ? Within.label() : Stable->Name};
      } else if (isIndirect(*A.Of) || isIndirect(*B.Of)) {
        Found.Why = Reason::Kind::UnknownSubscript;
      }
      Found.Notes = {A.Of->note(), B.Of->note()};
      if (&A == &B)
        Found.Notes.back().Text = "and here, by another iteration";
      if (!IsIndirect)
        return Conflict{&Within, A.Of, std::move(Found)};
      Indirect = Conflict{&Within, A.Of, std::move(Found), true};
    }
  }
  return Indirect;
}

std::vector<Conflict> Dependences::findConflicts() {
  std::vector<Conflict> Found;
  for (const auto *Group : {&Written, &Rows})
    for (const auto &[Within, Shaped] : *Group)
      if (std::optional<Conflict> One = check(*Within, Shaped))
        Found.push_back(std::move(*One));
  // A clause makes a private copy, which the other accesses would miss.
  for (const auto &[Within, Use] : All.Objects)
    if (Use.Named && Use.isWritten() && !Use.Accesses.empty() &&
        !(Use.Named->AddressTaken && Use.Named->Writes > 0))
      Model.Facts.Obstacles.push_back({Reason::Kind::AddressUsed,
                                       Within->label(),
                                       "",
                                       {Use.Accesses.front().note()}});
  return Found;
}

bool Dependences::areApartIfDistinct(const Object &Within,
                                     const Symbol &Index) {
  ArrayRef<Subscripted> Shaped = Written[&Within];
  for (const Subscripted &A : Shaped)
    for (const Subscripted &B : Shaped)
      if (!B.Of->Offset.mentions(Index) ||
          (A.Of->Writes &&
           Model.Prover.hasSolution(relation(A, B, Model.Code.Top) &
                                    ne(Index, Second.of(Index)))))
        return false;
  return true;
}

bool Dependences::areCarriedBy(ArrayRef<const Loop *> Loops, const Loop *Only) {
  auto Counts = [&](const Subscripted &S) {
    return !Only || Only->contains(S.Of->Site) ||
           S.Of->Runs.May.mentions(*Model.modelOf(*Only).Counter);
  };
  for (const auto &[Within, Shaped] : Written)
    for (const Subscripted &A : Shaped)
      for (const Subscripted &B : Shaped)
        if (A.Of->Writes && Counts(A) && Counts(B) &&
            Model.Prover.hasSolution(relation(A, B, Loops)))
          return true;
  return false;
}

} // namespace apb
