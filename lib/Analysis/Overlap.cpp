#include "Overlap.h"
#include "Hoisting.h"

using namespace llvm;

namespace apb {

static constexpr unsigned PairLimit = 200;

using Entry = std::pair<const Object *, ObjectUse>;

static Location whereUsed(const ObjectUse &Use) {
  if (Use.Named)
    return Use.Named->Writes > 0 ? Use.Named->FirstWrite : Use.Named->FirstRead;
  const auto First =
      find_if(Use.Accesses, [](const Access &A) { return A.Writes; });
  return locationOf(
      *(First == Use.Accesses.end() ? Use.Accesses.front() : *First).Site);
}

static Reason::Note noteOn(const Entry &E) {
  return {whereUsed(E.second), "'" + E.first->label() + "' is " +
                                   (E.second.isWritten() ? "written" : "read") +
                                   " here"};
}

static bool haveOneElementSize(const Object &A, const Object &B) {
  return A.Type->Element && B.Type->Element &&
         A.Type->Element->Size == B.Type->Element->Size;
}

/// A vector's elements are on the heap, apart from any other vector's. No class
/// with a constructor or destructor of its own lives among plain numbers.
static bool ownsMemoryApart(const Object &Vector, const Object &Other) {
  if (!Vector.IsOwned || &Vector == &Other)
    return false;
  const SourceType &Element = *Vector.Type->Element;
  const SourceType *Pointee = Other.Type ? Other.Type->Element : nullptr;
  if (Other.IsOwned)
    return Pointee != &Element;
  return Other.IsVariable ||
         (Pointee && !Pointee->Copyable && !Pointee->Flexible &&
          Element.Copyable && Element.Size > 1);
}

static unsigned stageOf(const Cond &C) {
  unsigned Stage = 0;
  C.forEachSymbol([&](const Symbol &S) { Stage = std::max(Stage, S.Stage); });
  return Stage;
}

namespace {
struct Separator {
  Nest &Model;
  const MappedRanges &Mapped;
  Inspector &Inspect;
  Provenance &Pointers;
  std::map<std::pair<const Object *, bool>, AccessRange> Ranges;
  unsigned Pairs = 0;

  bool areDistinct(const Object &A, const Object &B, bool UseRestrict) {
    auto IsRestrict = [](const Object &O) {
      return !O.IsVariable && O.Type && O.Type->Restrict && !O.Holder;
    };
    return (A.IsVariable && B.IsVariable &&
            !(A.Origin.size() == 1 && A.Origin == B.Origin)) ||
           (UseRestrict && IsRestrict(A) && IsRestrict(B)) ||
           ownsMemoryApart(A, B) || ownsMemoryApart(B, A) ||
           Model.Around.areDistinct(A.Origin, B.Origin, UseRestrict);
  }

  AccessRange range(const Entry &E, bool OnlyWrites) {
    if (auto Section = Mapped.find(E.first); Section != Mapped.end())
      return Section->second.Bytes;
    auto [Slot, IsNew] = Ranges.try_emplace({E.first, OnlyWrites});
    if (IsNew)
      Slot->second = rangeOf(*E.first, E.second, Model, OnlyWrites);
    return Slot->second;
  }

  /// The device's copy of such a struct has a device address in it.
  bool holdsMapped(const Object &Struct) const {
    return any_of(Mapped, [&](const auto &Member) {
      return Member.first->Holder == &Struct;
    });
  }

  /// Whether the annotated loop reads \p E at other times than the original.
  bool isReadEarly(const Entry &E) const {
    return E.second.Named || E.first->IsVariable || E.second.IsCopied ||
           any_of(Model.stableLoads(), [&](const StableLoad &Load) {
             return Load.From.Within == E.first;
           });
  }

  std::optional<Reason> separateFromWild(const Entry &A,
                                         ArrayRef<WildRead> Reads) {
    auto IsApart = [&](const Object *Root) {
      return Root ? Root->IsConstant ||
                        (Root != A.first && areDistinct(*A.first, *Root, true))
                  : Model.Around.areDistinct(A.first->Origin, {}, true);
    };
    for (const WildRead &Read : Reads)
      if (A.second.isWritten() && !all_of(Read.Roots, IsApart))
        return Reason{Reason::Kind::UnknownPointer,
                      "reads",
                      "",
                      {{locationOf(*Read.Site), "read here"}, noteOn(A)}};
    return std::nullopt;
  }

  /// `restrict` keeps written bytes from other accesses. That separates two
  /// sections only if neither has a part which is left alone.
  bool restrictApplies(const Entry &A, const Entry &B) const {
    if (A.second.CopiedBytes || B.second.CopiedBytes)
      return false;
    auto X = Mapped.find(A.first);
    auto Y = Mapped.find(B.first);
    if (X == Mapped.end() || Y == Mapped.end())
      return (A.second.isWritten() || B.second.isWritten()) &&
             (X == Mapped.end() || X->second.AllAccessed) &&
             (Y == Mapped.end() || Y->second.AllAccessed);
    return (X->second.AllWritten && Y->second.AllAccessed) ||
           (Y->second.AllWritten && X->second.AllAccessed);
  }

  std::optional<Reason> separate(const Entry &A, const Entry &B) {
    bool WritesA = A.second.isWritten();
    bool WritesB = B.second.isWritten();
    bool BothMapped = Mapped.contains(A.first) && Mapped.contains(B.first);
    auto Settled = [&](unsigned Stage = 0) {
      Inspect.noteApart(*A.first, *B.first, Stage);
      return std::nullopt;
    };
    if (!(WritesA || WritesB || BothMapped) ||
        (A.first->IsConstant && WritesB) || (B.first->IsConstant && WritesA) ||
        areDistinct(*A.first, *B.first, restrictApplies(A, B)))
      return Settled();
    // A later call could break what the file's callers show, so a test that is
    // cheap is better.
    auto CallersSeparate = [&] {
      return Pointers.areApart(rootsOf(*A.first), rootsOf(*B.first));
    };
    if (Inspect.isInFootprint(*A.first) || Inspect.isInFootprint(*B.first)) {
      if (CallersSeparate())
        return Settled();
      Inspect.addToFootprint(*A.first);
      Inspect.addToFootprint(*B.first);
      return std::nullopt;
    }
    if (++Pairs > PairLimit)
      return Reason{Reason::Kind::TooComplex};
    std::vector<Reason::Note> Notes = {noteOn(A), noteOn(B)};
    auto Assume = [&](const Cond &Apart) -> std::optional<Reason> {
      // A lambda reaches a variable under the name that the loop has for it.
      bool IsSame = !A.first->Name.empty() &&
                    A.first->Base->Name == B.first->Base->Name &&
                    (A.second.Named || B.second.Named);
      if (!IsSame && Model.Unassuming.mayHold(Apart & Model.whenLoopsRun(16)) &&
          Model.assume(Assumption::Kind::Disjoint, Apart,
                       whereUsed((WritesA ? A : B).second),
                       isReadEarly(A) || isReadEarly(B)))
        return Settled(stageOf(Apart));
      return Reason{Reason::Kind::Overlap, A.first->label(), B.first->label(),
                    Notes};
    };
    if (A.first->IsOwned && B.first->IsOwned) {
      const Object &X = *A.first->Holder;
      const Object &Y = *B.first->Holder;
      if (&X != &Y && areDistinct(X, Y, /*UseRestrict=*/false))
        return Settled();
      return Assume(ne(*X.Base + A.first->HeldAt, *Y.Base + B.first->HeldAt));
    }

    AccessRange X = range(A, WritesA && !WritesB);
    AccessRange Y = range(B, WritesB && !WritesA);
    auto IsKnown = [](const AccessRange &R) {
      return (R.End - R.Begin).isValid();
    };
    if ((!IsKnown(X) || !IsKnown(Y)) && CallersSeparate())
      return Settled();
    for (auto [Range, Own, Other] : {std::tuple(&X, &A, &B), {&Y, &B, &A}}) {
      if (!IsKnown(*Range))
        *Range = Inspect.rangeOf(*Own->first).value_or(*Range);
      if (!IsKnown(*Range))
        return Reason{Reason::Kind::UnknownRange, Own->first->label(),
                      Other->first->label(), Notes};
    }
    if (X.Begin == X.End || Y.Begin == Y.End)
      return Settled();

    Expr Gap = *B.first->Base - Expr(*A.first->Base);
    Cond Apart = le(X.End, Gap + Y.Begin) | le(Gap + Y.End, X.Begin);
    if (!WritesA && !WritesB && haveOneElementSize(*A.first, *B.first) &&
        !holdsMapped(*A.first) && !holdsMapped(*B.first))
      Apart |=
          eq(X.Begin, Gap + Y.Begin) & eq(X.End - X.Begin, Y.End - Y.Begin);
    return Assume(Apart);
  }
};
} // namespace

void separateObjects(
    Nest &Model, const Accesses &All, const MappedRanges &Mapped,
    Inspector &Inspect, Provenance &Pointers,
    function_ref<bool(const Object &, const Object &)> Matters) {
  Separator Search{Model, Mapped, Inspect, Pointers};
  std::vector<Reason> &Obstacles = Model.Facts.Obstacles;
  auto Report = [&](std::optional<Reason> Found) {
    if (Found && none_of(Obstacles, [&](const Reason &Old) {
          return Old.Why == Found->Why && Old.Subject == Found->Subject;
        }))
      Obstacles.push_back(std::move(*Found));
  };
  ArrayRef<Entry> Objects = All.Objects.getArrayRef();
  for (auto [Number, A] : enumerate(Objects)) {
    if (A.first->isRow() && A.second.isWritten())
      Inspect.addToFootprint(*A.first);
    Report(Search.separateFromWild(A, All.WildReads));
    for (const Entry &B : Objects.drop_front(Number + 1))
      if (!Matters || Matters(*A.first, *B.first))
        Report(Search.separate(A, B));
  }
}

} // namespace apb
