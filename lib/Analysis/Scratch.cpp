#include "Scratch.h"
#include "Markers.h"

using namespace llvm;

namespace apb {

namespace {
/// Subtracts from the bytes of an access those that writes are sure to reach.
/// The symbols of that access are fixed twins; those of a write are its own.
class Coverage {
public:
  Coverage(const ObjectUse &Use, Nest &Model, const Dependences &Shapes,
           const Cond &Given)
      : Use(Use), Model(Model), Code(Model.Code), Shapes(Shapes),
        Fixed(*Model.Facts.Symbols, /*Fixed=*/true),
        Byte(Model.Facts.Symbols->parameter("")), Prover(Given) {}

  /// Where \p Read finds what no earlier write of its iteration left.
  Cond exposed(const Access &Read) {
    Cond Open = runs(Read);
    for (const Access &Write : Use.Accesses)
      if (isCertain(Write) && Write.Offset == Read.Offset &&
          Write.Size >= Read.Size && Write.Site != Read.Site &&
          loopOf(Write)->contains(Read.Site) &&
          Code.Dominators.dominates(Write.Site, Read.Site))
        return Cond::never();
    for (const Access &Write : Use.Accesses) {
      if (!isCertain(Write))
        continue;
      const Loop *Common = loopOf(Write);
      while (!Common->contains(Read.Site))
        Common = Common->getParentLoop();
      if (Code.precedes(*Write.Site, *Read.Site))
        remove(Open, Read, Write, forkOf(Write, Read, *Common), Common, {});
      for (const Loop *L = Common; L != Code.Top; L = L->getParentLoop()) {
        const LoopModel &Level = Model.modelOf(*L);
        if (!Level.isSparse())
          remove(Open, Read, Write, *L->getHeader(), L->getParentLoop(),
                 ge(Level.progress(), 0) &
                     gt((Fixed.of(*Level.Counter) - Expr(*Level.Counter)) *
                            Level.Direction,
                        0));
      }
    }
    return Open;
  }

  /// Where \p Earlier reaches what the last iteration does not write.
  Cond leftOver(const Access &Earlier) {
    const LoopModel &Top = Model.top();
    Cond IsLast = Top.isLast();
    Cond Open = runs(Earlier);
    for (const Access &Write : Use.Accesses)
      if (isCertain(Write) && IsLast.isValid())
        remove(Open, Earlier, Write, *Top.Counted->Inside, nullptr, IsLast);
    return Open;
  }

  /// Whether another iteration may write what \p Read reads within \p Open.
  bool isWrittenElsewhere(const Access &Read, const Cond &Open) {
    const Symbol &Counter = *Model.top().Counter;
    return any_of(Use.Accesses, [&](const Access &Write) {
      return Write.Writes &&
             Prover.hasSolution(Open & Write.Runs.May & holdsByte(Write, Read) &
                                ne(Counter, Fixed.of(Counter)));
    });
  }

  /// A condition on the loop's parameters that makes \p Open empty; false if
  /// that would rule out ordinary runs.
  Cond whenEmpty(const Cond &Open) {
    if (Open.isFalse())
      return {};
    Expr Any = Model.Facts.Symbols->variable("");
    Cond Empty = Prover.simplify(
        !projectOut(Fixed.without(Open).substitute(Byte, Any), Prover));
    return Prover.proves(Model.whenLoopsRun(16), Empty) ? Empty : Cond::never();
  }

private:
  const Loop *loopOf(const Access &A) const {
    return Code.Loops.getLoopFor(A.Site->getParent());
  }

  static bool isCertain(const Access &A) {
    return A.Writes && !markerOf(*A.Site);
  }

  Cond runs(const Access &A) {
    return Fixed.in(Model.domainOf(*A.Site->getParent()).May & A.Runs.May) &
           ge(Byte, 0) & lt(Byte, A.Size);
  }

  /// The last block of \p Common itself that leads to both accesses.
  const BasicBlock &forkOf(const Access &A, const Access &B,
                           const Loop &Common) const {
    const DomTreeNode *Node =
        Code.Dominators.getNode(Code.Dominators.findNearestCommonDominator(
            A.Site->getParent(), B.Site->getParent()));
    while (Code.Loops.getLoopFor(Node->getBlock()) != &Common)
      Node = Node->getIDom();
    return *Node->getBlock();
  }

  /// Whether \p Write has the chosen byte of \p Target in it, or with
  /// \p Aligned, is just where that is. \p Shared says which symbols both have.
  Cond holdsByte(const Access &Write, const Access &Target,
                 bool Aligned = false, SymbolPredicate Shared = {}) {
    auto Own = [&](const Expr &E) { return Shared ? Fixed.in(E, Shared) : E; };
    const Subscripted &A = Shapes.shapeOf(Write);
    const Subscripted &B = Shapes.shapeOf(Target);
    Expr Gap = Fixed.in(B.Column) - Own(A.Column);
    Cond Result =
        Aligned ? eq(Gap, 0) : ge(Gap + Byte, 0) & lt(Gap + Byte, Write.Size);
    for (auto [X, Y] : zip(A.Rows, B.Rows))
      Result &= eq(Own(X), Fixed.in(Y));
    return Result;
  }

  /// Takes out of \p Open what \p Write reaches under \p Order, after \p From,
  /// in the same iteration of \p Same as \p Target.
  void remove(Cond &Open, const Access &Target, const Access &Write,
              const BasicBlock &From, const Loop *Same, const Cond &Order) {
    auto IsShared = [&](const Symbol &S) {
      const Loop *Scope = Model.scopeOf(S);
      return !Scope || (Same && Scope->contains(Same) && !Model.isPosition(S));
    };
    const BasicBlock &Block = *Write.Site->getParent();
    Cond Reaches =
        holdsByte(Write, Target, Write.Size == Target.Size, IsShared);
    if (Open.isFalse() || Reaches.isFalse() ||
        !Code.Dominators.dominates(&From, &Block))
      return;
    Domain Runs =
        Model.domainAfter(Block, From) & Model.factsAbout(Write.Offset);
    Reaches &= Fixed.in(Runs.May & Order, IsShared);
    if (!Runs.isFaithful() || !Reaches.isValid() ||
        Reaches.mentions([&](const Symbol &S) { return Model.isOpaque(S); }))
      return;
    bool Exact = false;
    Cond Covered = projectOut(Reaches, Prover, &Exact);
    if (!Exact || !Prover.mayHold(Open & Covered))
      return;
    Open &= !Prover.simplify(Covered, Open);
    if (!Prover.hasSolution(Open))
      Open = Cond::never();
  }

  const ObjectUse &Use;
  Nest &Model;
  const IsolatedLoop &Code;
  const Dependences &Shapes;
  Twins Fixed;
  /// Counts the bytes of the access in question.
  const Symbol &Byte;
  /// Its budget is its own, so that a hopeless search costs no verdict.
  Solver Prover;
};
} // namespace

/// Whether an earlier access of \p Use in the same block speaks for \p A.
static bool repeats(const Access &A, const ObjectUse &Use) {
  return any_of(make_range(Use.Accesses.data(), &A), [&](const Access &Old) {
    return Old.Writes == A.Writes && Old.Offset == A.Offset &&
           Old.Size == A.Size && Old.Site->getParent() == A.Site->getParent();
  });
}

std::optional<ScratchUse> matchScratch(const ObjectUse &Use, Nest &Model,
                                       const Dependences &Shapes,
                                       const Cond &Given) {
  if (any_of(Use.Accesses, [&](const Access &A) {
        return A.Promoted || !Model.Code.isAfterTest(*A.Site->getParent());
      }))
    return std::nullopt;
  ScratchUse Result;
  for (const Access &Read : Use.Accesses) {
    if (Read.Writes || repeats(Read, Use))
      continue;
    Coverage Search(Use, Model, Shapes, Given);
    Cond Open = Search.exposed(Read);
    if (Cond Empty = Search.whenEmpty(Open); !Empty.isFalse())
      Result.Needs &= Empty;
    else if (Search.isWrittenElsewhere(Read, Open))
      return std::nullopt;
    else
      Result.ReadsOldValues = true;
  }
  return Result;
}

Cond whenLastWritesAll(const ObjectUse &Use, Nest &Model,
                       const Dependences &Shapes) {
  Cond Needs;
  for (const Access &Write : Use.Accesses)
    if (Write.Writes && !repeats(Write, Use) && !Needs.isFalse()) {
      Coverage Search(Use, Model, Shapes, Model.Prover.known());
      Needs &= Search.whenEmpty(Search.leftOver(Write));
    }
  return Needs;
}

} // namespace apb
