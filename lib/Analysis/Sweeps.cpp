#include "Sweeps.h"

using namespace llvm;

namespace apb {

static Expr addressOf(const StableLoad &Load) {
  const Object &Holder = *Load.From.Within;
  // A variable or a capture is named without its address.
  return Holder.IsVariable || Holder.IsConstant
             ? Load.From.offset()
             : *Holder.Base + Load.From.offset();
}

/// Whether a sweep has the value of \p S in the body of its copy of \p L.
bool Tracer::isKnownIn(const Symbol &S, const Loop &L, bool InAddress) const {
  const Loop *Scope = Model.scopeOf(S);
  // A formula may stand for a load's subscript. Elsewhere its range will do.
  return !S.Name.empty() && Scope && Scope->contains(&L) &&
         (Model.operandsOf(S).empty() || InAddress);
}

/// A condition under which the nest is sure to do \p Load.
const Cond &Tracer::whenRead(const StableLoad &Load) {
  auto [Entry, IsNew] = Reads.try_emplace(&Load, Cond::never());
  if (!IsNew)
    return Entry->second;
  const Loop &Scope = *Model.scopeOf(*Load.Value);
  for (const LoadInst *Site : Load.Sites) {
    // A header runs whenever its loop is reached.
    const Loop *L = Model.Code.Loops.getLoopFor(Site->getParent());
    const Domain &Runs = L != &Scope && L->getHeader() == Site->getParent()
                             ? Model.modelOf(*L).Entered
                             : Model.domainOf(*Site->getParent());
    Cond When = fix(Runs.May, Scope);
    // A value may not be what says that it can be read.
    if (!Runs.isFaithful() || When.mentions([&](const Symbol &S) {
          const Symbol *Original = Fixed.original(S);
          return Original
                     ? Model.loadOf(*Original) && Original->Id >= Load.Value->Id
                     : Model.isOpaque(S);
        }))
      continue;
    bool Exact = false;
    When = projectOut(When, Prover, &Exact);
    if (Exact)
      Entry->second |= When;
  }
  return Entry->second;
}

bool Tracer::isReadable(const Expr &E, const Cond &Given) {
  bool Readable = E.isValid() && !E.varies();
  forEachSymbol(E, [&](const Symbol &S) {
    const Symbol *Original = Fixed.original(S);
    const StableLoad *Load = Original ? Model.loadOf(*Original) : nullptr;
    Readable =
        Readable &&
        (!Load || (isReadable(fix(addressOf(*Load), *Model.scopeOf(*Original),
                                  /*InAddress=*/true),
                              Given) &&
                   Prover.proves(Given, whenRead(*Load))));
  });
  return Readable;
}

/// Moves the parts of \p C to \p Tests and \p Given, each once it is safe to
/// evaluate. Returns whether none had to be left out.
bool Tracer::orderTests(const Cond &C, Cond &Given, std::vector<Cond> &Tests) {
  std::vector<Cond> Pending = C.conjuncts();
  for (size_t Before = 0; Before != Pending.size();) {
    Before = Pending.size();
    std::erase_if(Pending, [&](const Cond &Test) {
      if (Prover.proves(Given, Test))
        return true;
      bool Safe = true;
      Test.forEachComparison([&](const Cond &Comparison) {
        Safe = Safe && isReadable(Comparison.expr(), Given);
      });
      if (Safe) {
        Tests.push_back(Test);
        Given &= Test;
      }
      return Safe;
    });
  }
  return Pending.empty();
}

const Tracer::Level *Tracer::levelOf(const Loop &L) {
  auto [Entry, IsNew] = Levels.try_emplace(&L);
  std::optional<Level> &Slot = Entry->second;
  if (!IsNew)
    return Slot ? &*Slot : nullptr;
  const LoopModel &Own = Model.modelOf(L);
  if (!Own.Counted || Own.isSparse() || Own.Counted->Inside == L.getHeader())
    return nullptr;
  Level Result;
  if (const Loop *Parent = L.getParentLoop()) {
    const Level *Outer = levelOf(*Parent);
    if (!Outer)
      return nullptr;
    Result.Context = Outer->Context;
    orderTests(projectOut(fix(Own.Entered.May, *Parent), Prover),
               Result.Context, Result.Head.When);
  }
  Sweep &Head = Result.Head;
  Head.Counter = &Fixed.of(*Own.Counter);
  Head.Direction = Own.Direction;
  Head.First = fix(Own.First, L);
  Expr Span = fix(Own.initialDistance(), L) + Own.Counted->Pace;
  if (!isReadable(Head.First, Result.Context) ||
      !isReadable(Span, Result.Context))
    return nullptr;
  Head.End = Head.First + quotientOf(Span, Own.Counted->Pace) * Own.Direction;
  Result.Context &=
      fix(ge(Own.progress(), 0) & ge(Own.Counted->Distance, 0), L);
  return &Slot.emplace(std::move(Result));
}

std::optional<Trace> Tracer::traceIn(const Loop &L, const Domain &Runs,
                                     const Expr &Start, int64_t Size) {
  const Level *Own = levelOf(L);
  Expr Offset = fix(Start, L);
  if (!Own || Offset.mentions(
                  [&](const Symbol &S) { return S.Varies && Model.loadOf(S); }))
    return std::nullopt;
  Cond Where = fix(Runs.May, L);
  std::optional<Maximum> High = maximize(Offset + Size, Where, Prover);
  std::optional<Maximum> Low = maximize(-Offset, Where, Prover);
  if (!High || !Low)
    return std::nullopt;
  Trace Result{&L};
  if (High->Bounds.empty() || Low->Bounds.empty())
    return Result;
  Cond Signs = High->Assumed & Low->Assumed;
  if (Signs.mentions([&](const Symbol &S) { return Fixed.original(S); }) ||
      !Model.assume(Assumption::Kind::StrideSign, Signs, {}))
    return std::nullopt;

  Result.Reach.Begin = Low->negatedValue();
  Result.Reach.End = High->value();
  Cond Given = Own->Context;
  orderTests(projectOut(Where, Prover), Given, Result.Reach.When);
  if (!isReadable(Result.Reach.Begin, Given) ||
      !isReadable(Result.Reach.End, Given))
    return std::nullopt;
  auto IsOpaque = [&](const Symbol &S) { return Model.isOpaque(S); };
  Result.Exact =
      Runs.isFaithful() && !Where.mentions(IsOpaque) &&
      !Offset.mentions(IsOpaque) &&
      all_of(concat<Bound>(High->Bounds, Low->Bounds), [&](const Bound &B) {
        return Prover.proves(Given, B.AttainedIf);
      });
  // A subscript that the loop does not use may be any number at all.
  bool MayOverflow = Offset.mentions([&](const Symbol &S) {
    const Symbol *Original = Fixed.original(S);
    return Original && Model.loadOf(*Original) && S.Type.Bits > 32 &&
           !S.Type.IsAddress && !S.Type.IsSize;
  });
  return Result.Exact || !MayOverflow ? std::optional(Result) : std::nullopt;
}

std::optional<Trace> Tracer::trace(const Access &A, const Expr &Start,
                                   int64_t Size) {
  const BasicBlock &Block = *A.Site->getParent();
  Domain Runs = Model.domainOf(Block) & Model.factsAbout(A.Offset);
  if (!isa<LoadInst, StoreInst>(A.Site))
    Runs &= A.Runs;
  SmallVector<const Loop *> Chain;
  for (const Loop *L = Model.Code.Loops.getLoopFor(&Block); L;
       L = L->getParentLoop())
    Chain.push_back(L);
  // What an inner loop's test reads, it reads once on the way in.
  if (Chain.size() > 1 && Chain.front()->getHeader() == &Block && !A.Writes &&
      !Model.variesIn(*A.At.Within->Base + A.Offset, *Chain.front()))
    Runs = Model.modelOf(*Chain.front()).Entered & Model.factsAbout(A.Offset);
  for (const Loop *L : reverse(Chain)) {
    const LoopModel &Level = Model.modelOf(*L);
    if (!Level.Counted ||
        !Model.Code.Dominators.dominates(Level.Counted->Inside, &Block))
      break;
    if (std::optional<Trace> Found = traceIn(*L, Runs, Start, Size))
      return Found;
  }
  return std::nullopt;
}

Sweep Tracer::assemble(ArrayRef<Trace> Traces) {
  Sweep Root = levelOf(*Model.Code.Top)->Head;
  auto SweepOf = [&](auto &Self, const Loop &L) -> Sweep & {
    if (L.isOutermost())
      return Root;
    std::vector<Sweep> &Inner = Self(Self, *L.getParentLoop()).Inner;
    // Loops at one depth have counters of one name, but not one symbol.
    const Sweep &Head = levelOf(L)->Head;
    auto Found = find_if(
        Inner, [&](const Sweep &S) { return S.Counter == Head.Counter; });
    return Found == Inner.end() ? Inner.emplace_back(Head) : *Found;
  };
  for (const Trace &T : Traces)
    SweepOf(SweepOf, *T.In).Spans.push_back(T.Reach);
  return Root;
}

void Tracer::forEachInput(const Trace &T,
                          function_ref<void(const Symbol &, bool)> Visit) {
  auto Walk = [&](auto &Self, const Expr &E, bool Steers) -> void {
    forEachSymbol(E, [&](const Symbol &Part) {
      const Symbol &S = Fixed.original(Part) ? *Fixed.original(Part) : Part;
      if (S.Op != Symbol::Kind::Value || Model.loopOf(S))
        return;
      Visit(S, Steers);
      for (const Expr &Operand : Model.operandsOf(S))
        Self(Self, Operand, Steers);
      if (const StableLoad *Load = Model.loadOf(S))
        Self(Self, addressOf(*Load), true);
    });
  };
  auto WalkTests = [&](ArrayRef<Cond> Tests) {
    for (const Cond &Test : Tests)
      Test.forEachComparison(
          [&](const Cond &C) { Walk(Walk, C.expr(), true); });
  };
  Walk(Walk, T.Reach.Begin, false);
  Walk(Walk, T.Reach.End, false);
  WalkTests(T.Reach.When);
  for (const Loop *L = T.In; L; L = L->getParentLoop()) {
    const Sweep &Head = levelOf(*L)->Head;
    Walk(Walk, Head.First, true);
    Walk(Walk, Head.End, true);
    WalkTests(Head.When);
  }
}

unsigned Tracer::depthOf(const Symbol &S) {
  const StableLoad *Load = S.Varies ? Model.loadOf(S) : nullptr;
  if (!Load)
    return 0;
  unsigned Depth = 0;
  auto Deepen = [&](const Symbol &Part) {
    Depth = std::max(
        Depth, depthOf(Fixed.original(Part) ? *Fixed.original(Part) : Part));
  };
  forEachSymbol(addressOf(*Load), Deepen);
  whenRead(*Load).forEachSymbol(Deepen);
  return Depth + 1;
}

unsigned Tracer::depthOf(const Trace &T) {
  unsigned Depth = 1;
  forEachInput(
      T, [&](const Symbol &S, bool) { Depth = std::max(Depth, depthOf(S)); });
  return Depth;
}

} // namespace apb
