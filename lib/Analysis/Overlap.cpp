#include "Overlap.h"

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

namespace {
struct Separator {
  Nest &Model;
  const MappedRanges &Mapped;
  std::map<std::pair<const Object *, bool>, AccessRange> Ranges;
  unsigned Pairs = 0;

  bool areDistinct(const Object &A, const Object &B, bool UseRestrict) {
    auto IsRestrict = [](const Object &O) {
      return !O.IsVariable && O.Type && O.Type->Restrict && !O.Holder;
    };
    return (A.IsVariable && B.IsVariable &&
            !(A.Origin.size() == 1 && A.Origin == B.Origin)) ||
           (UseRestrict && IsRestrict(A) && IsRestrict(B)) ||
           Model.Around.areDistinct(A.Origin, B.Origin, UseRestrict);
  }

  const AccessRange &range(const Entry &E, bool OnlyWrites) {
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
    return E.second.Named || E.first->IsVariable ||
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
    auto X = Mapped.find(A.first);
    auto Y = Mapped.find(B.first);
    if (X == Mapped.end() || Y == Mapped.end())
      return A.second.isWritten() || B.second.isWritten();
    return (X->second.AllWritten && Y->second.AllAccessed) ||
           (Y->second.AllWritten && X->second.AllAccessed);
  }

  std::optional<Reason> separate(const Entry &A, const Entry &B) {
    bool WritesA = A.second.isWritten();
    bool WritesB = B.second.isWritten();
    bool BothMapped = Mapped.contains(A.first) && Mapped.contains(B.first);
    if (!(WritesA || WritesB || BothMapped) ||
        (A.first->IsConstant && WritesB) || (B.first->IsConstant && WritesA) ||
        areDistinct(*A.first, *B.first, restrictApplies(A, B)))
      return std::nullopt;
    if (++Pairs > PairLimit)
      return Reason{Reason::Kind::TooComplex};
    const AccessRange &X = range(A, WritesA && !WritesB);
    const AccessRange &Y = range(B, WritesB && !WritesA);
    std::vector<Reason::Note> Notes = {noteOn(A), noteOn(B)};
    if (!(X.End - X.Begin).isValid())
      return Reason{Reason::Kind::UnknownRange, X.Name, Y.Name, Notes};
    if (!(Y.End - Y.Begin).isValid())
      return Reason{Reason::Kind::UnknownRange, Y.Name, X.Name, Notes};
    if (X.Begin == X.End || Y.Begin == Y.End)
      return std::nullopt;

    Expr Gap = *B.first->Base - Expr(*A.first->Base);
    Cond Apart = le(X.End, Gap + Y.Begin) | le(Gap + Y.End, X.Begin);
    if (!WritesA && !WritesB && haveOneElementSize(*A.first, *B.first) &&
        !holdsMapped(*A.first) && !holdsMapped(*B.first))
      Apart |=
          eq(X.Begin, Gap + Y.Begin) & eq(X.End - X.Begin, Y.End - Y.Begin);
    if (Model.Unassuming.mayHold(Apart & Model.whenLoopsRun(16)) &&
        Model.assume(Assumption::Kind::Disjoint, Apart,
                     whereUsed((WritesA ? A : B).second),
                     isReadEarly(A) || isReadEarly(B)))
      return std::nullopt;
    return Reason{Reason::Kind::Overlap, X.Name, Y.Name, Notes};
  }
};
} // namespace

void separateObjects(Nest &Model, const Accesses &All,
                     const MappedRanges &Mapped) {
  Separator Search{Model, Mapped};
  ArrayRef<Entry> Objects = All.Objects.getArrayRef();
  for (auto [Number, A] : enumerate(Objects)) {
    std::optional<Reason> Found = Search.separateFromWild(A, All.WildReads);
    for (const Entry &B : Objects.drop_front(Number + 1))
      if (!Found)
        Found = Search.separate(A, B);
    if (Found) {
      Model.Facts.Obstacles.push_back(std::move(*Found));
      return;
    }
  }
}

} // namespace apb
