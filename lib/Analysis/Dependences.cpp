#include "Dependences.h"

using namespace llvm;

namespace apb {

/// An assumption must leave room for loops of this length.
static constexpr int64_t ManyIterations = 1 << 20;

Dependences::Dependences(Nest &Model, const Accesses &All)
    : Model(Model), All(All) {
  for (const auto &[Within, Use] : All.Objects)
    if (Use.isWritten() && !Use.Named)
      Written[Within] = recoverSubscripts(Use.Accesses, Model);
}

Expr Dependences::second(const Expr &E) {
  Expr Result = E;
  forEachSymbol(E, [&](const Symbol &S) {
    if (!S.Varies)
      return;
    const Symbol *&Twin = Renamed[&S];
    if (!Twin)
      Twin = &Model.Facts.Symbols->variable("", S.Type);
    Result = Result.substitute(S, *Twin);
  });
  return Result;
}

Cond Dependences::second(const Cond &C) {
  return C.rewrite([&](const Cond &Comparison) {
    return Cond::test(Comparison.kind(), second(Comparison.expr()));
  });
}

Cond Dependences::bothRun(const Subscripted &A, const Subscripted &B,
                          ArrayRef<const Loop *> Loops) {
  Cond Both = A.Of->Runs.May & second(B.Of->Runs.May);
  for (const Loop *L : Loops) {
    const LoopModel &Level = Model.modelOf(*L);
    Expr Distance = second(*Level.Counter) - *Level.Counter;
    Both &= L == Loops.back()
                ? ge(Distance, Level.Gap) | ge(-Distance, Level.Gap)
                : eq(Distance, 0);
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

  Expr Gap = second(B.Column) - A.Column;
  Cond Meet = lt(Gap, A.Of->Size) & gt(Gap, -B.Of->Size);
  for (auto [X, Y] : zip(A.Rows, B.Rows))
    Meet &= eq(X, second(Y));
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

std::optional<Reason> Dependences::check(const Object &Within,
                                         ArrayRef<Subscripted> Shaped) {
  auto StableValue = [&](const Access &A) -> const Symbol * {
    for (const StableLoad &Load : Model.stableLoads())
      if (!A.Writes && Load.From.Within == &Within &&
          Load.From.offset() == A.Offset)
        return Load.Value;
    return nullptr;
  };
  auto IsOpaque = [&](const Symbol &S) { return Model.isOpaque(S); };
  const Loop *Top = Model.Code.Top;
  for (const Subscripted &B : Shaped) {
    const Symbol *Stable = StableValue(*B.Of);
    // The directive reads its limit once, and the original each time.
    Model.Facts.NeedsOriginal |= Stable != nullptr;
    for (const Subscripted &A : Shaped) {
      if (!A.Of->Writes || (B.Of->Writes && &A > &B))
        continue;
      Reason Found{Reason::Kind::Dependence, Within.label(),
                   B.Of->Writes ? "writes" : "reads"};
      if (assumeApart(A, B, Top)) {
        // Not even its own iteration may change a value that the model uses.
        if (!Stable || assumeApart(A, B, {}))
          continue;
        Found = {Reason::Kind::Overwritten,
                 Stable->Name.empty() ? Within.label() : Stable->Name};
      } else if (A.Of->Offset.mentions(IsOpaque) ||
                 B.Of->Offset.mentions(IsOpaque)) {
        Found.Why = Reason::Kind::UnknownSubscript;
      }
      Found.Notes = {A.Of->note(), B.Of->note()};
      if (&A == &B)
        Found.Notes.back().Text = "and here, by another iteration";
      return Found;
    }
  }
  return std::nullopt;
}

void Dependences::checkTopLoop() {
  for (const auto &[Within, Shaped] : Written)
    if (std::optional<Reason> Found = check(*Within, Shaped))
      Model.Facts.Obstacles.push_back(std::move(*Found));
  // A clause makes a private copy, which the other accesses would miss.
  for (const auto &[Within, Use] : All.Objects)
    if (Use.Named && Use.isWritten() && !Use.Accesses.empty() &&
        !(Use.Named->AddressTaken && Use.Named->Writes > 0))
      Model.Facts.Obstacles.push_back({Reason::Kind::AddressUsed,
                                       Within->label(),
                                       "",
                                       {Use.Accesses.front().note()}});
}

bool Dependences::areCarriedBy(ArrayRef<const Loop *> Loops) {
  for (const auto &[Within, Shaped] : Written)
    for (const Subscripted &A : Shaped)
      for (const Subscripted &B : Shaped)
        if (A.Of->Writes && Model.Prover.hasSolution(relation(A, B, Loops)))
          return true;
  return false;
}

} // namespace apb
