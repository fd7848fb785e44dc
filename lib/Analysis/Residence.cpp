#include "Residence.h"
#include "Iterations.h"
#include "RegionShape.h"
#include "Scratch.h"
#include "Sections.h"

using namespace llvm;

namespace apb {

using Direction = Section::Direction;

using HostStatement = RegionModel::HostStatement;

/// In simple operations: what it takes to start a kernel and wait for it.
static constexpr double LaunchCost = 5e4;

/// \p E, of a callee's variables, with their \p Values; or invalid.
static Expr inCaller(const Expr &E, const StringMap<Expr> &Values) {
  auto ValueOf = [&](const Symbol &S) {
    if (S.Op == Symbol::Kind::Value)
      return Values.contains(S.Name) ? Values.at(S.Name) : Expr::invalid();
    Expr A = inCaller(S.Lhs, Values);
    Expr B = inCaller(S.Rhs, Values);
    if (!A.isValid() || !B.isValid() || A.varies() || B.varies())
      return Expr::invalid();
    return S.Op == Symbol::Kind::Min   ? minOf(A, B)
           : S.Op == Symbol::Kind::Max ? maxOf(A, B)
           : B.asConstant() > 0        ? quotientOf(A, B)
                                       : Expr::invalid();
  };
  Expr Sum = E.isValid() ? Expr() : E;
  for (const Term &T : E.terms()) {
    Expr Product = T.Coefficient;
    for (const Symbol *S : T.Factors)
      Product = Product * ValueOf(*S);
    Sum = Sum + Product;
  }
  return Sum;
}

namespace {
struct Finder {
  RegionModel &Parts;
  DataRegion &Out;
  Nest &Model = Parts.model();
  Accesses &All = Parts.accesses();
  const Swaps &Buffers = *Parts.Buffers;
  /// For each section.
  std::vector<const Object *> Mapped;

  bool isInKernel(const Access &A) const { return Parts.isInKernel(A); }

  /// How many variables of that name the loop declares.
  size_t declarations(StringRef Text) const {
    return count_if(Model.Source.Inner, [&](const Value *Storage) {
      StringRef Name = Storage->getName().split('.').first;
      return !Name.empty() && countWord(Text, Name) > 0;
    });
  }

  /// Whether the text of \p E means the same anywhere in the loop.
  bool isSteady(const Expr &E) const {
    bool Hidden = false;
    forEachSymbol(E,
                  [&](const Symbol &S) { Hidden |= declarations(S.Name) > 0; });
    return E.isValid() && !E.varies() && !Hidden && !Model.needsOldValue(E);
  }

  bool assumeExists(const Cond &C) {
    return Model.assume(Assumption::Kind::Exists, C, {});
  }

  /// Whether the buffers \p Members of a ring are each sure to be used as far
  /// as any role uses one.
  bool takeEveryRole(ArrayRef<size_t> Members) {
    const LoopModel &Top = Model.top();
    auto IsAlike = [&](const Access &A) {
      return !Model.followsTop(A.Offset) &&
             all_of(A.Runs.May.conjuncts(), [&](const Cond &C) {
               return !C.mentions(*Top.Counter) ||
                      is_contained(Top.Running.May.conjuncts(), C);
             });
    };
    Expr First = Model.extentOf(*Mapped[Members[0]]);
    return all_of(Members,
                  [&](size_t Number) {
                    Expr Own = Model.extentOf(*Mapped[Number]);
                    return (Own == First ||
                            (!Own.isValid() && !First.isValid())) &&
                           all_of(All.Objects[Mapped[Number]].Accesses,
                                  IsAlike);
                  }) &&
           Model.assume(Assumption::Kind::TripCount,
                        ge(Top.iterations(), std::ssize(Members)), {});
  }

  /// Gives the buffers of a ring the sections that any role needs.
  bool unify(ArrayRef<const Input *> Ring, MappedRanges &Ranges) {
    std::vector<Section> &Sections = Model.Facts.Sections;
    SmallVector<size_t, 3> Members;
    for (auto [Number, Within] : enumerate(Mapped))
      if (is_contained(Ring, Within->From))
        Members.push_back(Number);
    if (Members.size() != Ring.size())
      return false;
    Expr Stride = Sections[Members[0]].Stride;
    Expr Lower = Sections[Members[0]].Lower;
    Expr End = Lower + Sections[Members[0]].Length;
    for (size_t Number : Members) {
      const Section &S = Sections[Number];
      Lower = Model.Prover.proves(le(Lower, S.Lower))   ? Lower
              : Model.Prover.proves(le(S.Lower, Lower)) ? S.Lower
                                                        : minOf(Lower, S.Lower);
      Expr Own = S.Lower + S.Length;
      End = Model.Prover.proves(ge(End, Own))   ? End
            : Model.Prover.proves(ge(Own, End)) ? Own
                                                : maxOf(End, Own);
      if (!(S.Stride == Stride) ||
          !all_of(All.Objects[Mapped[Number]].Accesses,
                  [&](const Access &A) { return isInKernel(A); }))
        return false;
    }
    // A loop that may end at once must know its buffers to be long enough.
    auto IsLongEnough = [&](size_t Number) {
      const Section &S = Sections[Number];
      Expr Extent = Model.extentOf(*Mapped[Number]);
      return (S.Lower == Lower && S.Length == End - Lower) ||
             (Extent.isValid() && assumeExists(le(End * Stride, Extent)));
    };
    if (Parts.isOpenEnded() ? !all_of(Members, IsLongEnough)
                            : !takeEveryRole(Members))
      return false;
    bool IsWritten = any_of(Members, [&](size_t Number) {
      return All.Objects[Mapped[Number]].isWritten();
    });
    for (size_t Number : Members) {
      Section &S = Sections[Number];
      std::tie(S.Lower, S.Length) = std::pair(Lower, End - Lower);
      S.Copy = IsWritten ? Direction::ToFrom : Direction::To;
      // Each is kept from all other memory, as if it were written.
      Ranges[Mapped[Number]] = {{S.Name, true, Lower * Stride, End * Stride}};
      All.Objects[Mapped[Number]].Accesses.front().Writes = true;
    }
    return true;
  }

  Direction directionOf(const Object &Within, const ObjectUse &Use,
                        Direction Found, const MappedRange &Range) const {
    auto InKernel = [&](const Access &A) { return isInKernel(A); };
    if (none_of(Use.Accesses,
                [&](const Access &A) { return A.Writes && InKernel(A); }))
      return Direction::To;
    if (!all_of(Use.Accesses, InKernel))
      return Direction::ToFrom;
    bool IsTemporary = Within.From && Within.From->Variable &&
                       Within.From->Variable->OnlyInLoop &&
                       isa<AllocaInst>(Within.From->Storage);
    std::optional<ScratchUse> Scratch =
        IsTemporary || Range.AllWritten
            ? matchScratch(Use, Model, *Parts.Conflicts, Model.Prover.known())
            : std::nullopt;
    if (!Scratch || Scratch->ReadsOldValues ||
        !Model.Prover.proves(Scratch->Needs))
      return Found;
    return IsTemporary ? Direction::Neither : Direction::From;
  }

  bool findSections(Inspector &Inspect, MappedRanges &Ranges) {
    for (const auto &[Within, Use] : All.Objects) {
      bool Swapped = !Buffers.ringOf(Within->From).empty();
      if (none_of(Use.Accesses,
                  [&](const Access &A) { return isInKernel(A); }) ||
          needsNoSection(*Within, Use, Model))
        continue;
      Section Found;
      if (findSection(*Within, Use, Model, Inspect, Found, Ranges[Within]) ||
          Found.Whole || Within->Holder ||
          !assumeExists(std::exchange(Found.When, {})) ||
          !assumeExists(ge(Found.Lower, 0)) || !isSteady(Found.Lower) ||
          !isSteady(Found.Length) || declarations(Found.Name) > 0 ||
          (!Swapped && !isSteady(Found.Pointer)) ||
          (Swapped && Model.Around.isExposed(*Within->From->Storage)))
        return false;
      Found.Copy = directionOf(*Within, Use, Found.Copy, Ranges[Within]);
      Model.Facts.Sections.push_back(std::move(Found));
      Mapped.push_back(Within);
    }
    // A pointer that is only swapped in would bring a buffer that has no
    // section.
    for (const Input &In : Model.Code.Inputs)
      if (ArrayRef<const Input *> Ring = Buffers.ringOf(&In);
          !Ring.empty() && Ring.front() == &In && !unify(Ring, Ranges))
        return false;
    return !Mapped.empty();
  }

  /// The one element that \p A accesses whenever \p S runs, if there is one.
  std::optional<Section> elementOf(const Access &A, const HostStatement &S,
                                   Section Whole) {
    const BasicBlock *Block = A.Site->getParent();
    const Loop &Around = *S.Loops.back().first;
    Expr Stride = Model.sizeOf(*A.At.Within->Type->Element);
    auto [Index, Rest] = A.Offset.divide(Stride);
    if (!Rest.isZero() || !(Stride == A.Size) ||
        Model.Code.Loops.getLoopFor(Block) != &Around ||
        !Model.Code.Dominators.dominates(Block, Around.getLoopLatch()))
      return std::nullopt;
    Expr Fixed = Index;
    for (auto [L, Body] : S.Loops) {
      const LoopModel &Level = Model.modelOf(*L);
      if (Body->Ends != SourceBody::Ending::Counted || Body->Index.empty() ||
          !Level.Index ||
          !(Model.valueOf(*Level.Index, Level.IndexIsSigned) ==
            *Level.Counter) ||
          declarations(Body->Index) > Body->DeclaresIndex)
        continue;
      Fixed = Fixed.substitute(*Level.Counter, 0);
      Index = Index.substitute(
          *Level.Counter,
          Model.Facts.Symbols->parameter(
              Body->Index, {static_cast<unsigned>(8 * Body->IndexType.Size),
                            Level.IndexIsSigned}));
    }
    // A choice is evaluated before the loop, where the indices have no values.
    if (!isSteady(Fixed) || Index.degree() > 1 ||
        (!(Fixed == Index) &&
         StringRef(Printer(Model.Prover, {}).print(Index)).contains('?')))
      return std::nullopt;
    Out.Inputs.push_back(Fixed);
    std::tie(Whole.Lower, Whole.Length) = std::pair(Index, 1);
    return Whole;
  }

  void addUpdates(const HostStatement &S) {
    HostUpdate Update{S.Source->Text};
    auto Add = [](std::vector<Section> &To, const Section &Part) {
      if (none_of(To, [&](const Section &Old) {
            return Old.Name == Part.Name && Old.Lower == Part.Lower;
          }))
        To.push_back(Part);
    };
    for (auto [Within, Whole] : zip(Mapped, Model.Facts.Sections)) {
      auto Own = to_vector(make_pointer_range(
          make_filter_range(All.Objects[Within].Accesses, [&](const Access &A) {
            return is_contained(S.Blocks, A.Site->getParent());
          })));
      std::vector<Section> Elements;
      for (const Access *A : Own)
        if (std::optional<Section> Found = elementOf(*A, S, Whole))
          Elements.push_back(*Found);
      bool IsExact = Elements.size() == Own.size();
      for (auto [Number, A] : enumerate(Own)) {
        const Section &Part = IsExact ? Elements[Number] : Whole;
        if (Whole.Copy != Direction::To && !(IsExact && A->Writes))
          Add(Update.Before, Part);
        if (A->Writes)
          Add(Update.After, Part);
      }
      if (!IsExact) {
        Work Times = totalIterations(*S.Loops.back().first, Model);
        Overhead Copy = transferOf(Whole, *Within, Model);
        Model.Facts.Overheads.push_back(
            {Copy.Is, Copy.Scale * Times.Scale, Copy.Size * Times.Size});
      }
    }
    if (!Update.Before.empty() || !Update.After.empty())
      Out.Updates.push_back(std::move(Update));
  }

  std::vector<unsigned> sectionsOf(const SourceLoop &Kernel) const {
    std::vector<unsigned> Used;
    for (auto [Number, Within] : enumerate(Mapped))
      if (any_of(Kernel.Visible, [&, Within = Within](const SourceVariable &V) {
            return Within->From && V.Storage == Within->From->Storage;
          }))
        Used.push_back(Number);
    return Used;
  }

  /// Whether the sections that a callee's kernel maps are parts of the
  /// region's.
  bool findsDataPresent(const RegionModel::Kernel &K) {
    StringMap<Expr> Values;
    StringMap<Address> Pointers;
    for (auto [V, Operand] :
         zip(entryVariables(*K.Source), drop_begin(K.Entry->operands())))
      if (V->Type->isInteger())
        Values[V->Name] = Model.valueOf(*Operand, V->Type->Signed);
      else if (std::optional<Address> At = Model.addressOf(*Operand))
        Pointers[V->Name] = *At;
    const std::vector<Section> &Own = K.Source->Own->Sections;
    for (const Section &Part : Own) {
      auto At = Pointers.find(Part.Name);
      auto Holder =
          At == Pointers.end() ? Mapped.end() : find(Mapped, At->second.Within);
      if (Holder == Mapped.end() || Part.Whole || !Part.When.isTrue())
        return false;
      const Section &Whole = Model.Facts.Sections[Holder - Mapped.begin()];
      Expr Lower = inCaller(Part.Lower, Values);
      Expr Length = inCaller(Part.Length, Values);
      Expr Stride = inCaller(Part.Stride, Values);
      Expr Begin = At->second.offset() + Lower * Stride;
      Cond Fits = ge(Lower, 0) & gt(Length, 0) &
                  ge(Begin, Whole.Lower * Whole.Stride) &
                  le(Begin + Length * Stride,
                     (Whole.Lower + Whole.Length) * Whole.Stride);
      if (!(Begin + Length).isValid() || !Fits.isValid() ||
          !(Model.Prover.proves(Model.modelOf(*K.L).Entered.May, Fits) ||
            (!(Begin.varies() || Lower.varies() ||
               (Length * Stride).varies()) &&
             Model.Prover.mayHold(Fits & Model.whenLoopsRun(16)) &&
             assumeExists(Fits))))
        return false;
    }
    // Compilers map all of an array that has no section.
    return all_of(K.Source->Loop->Visible, [&](const SourceVariable &V) {
      return scalarTypeOf(*V.Storage) ||
             any_of(Own, [&](const Section &S) { return S.Name == V.Name; });
    });
  }

  /// Only what the kernels do can pay for copies and launches.
  void weighKernels() {
    Work &Total = Model.Facts.Cost;
    for (const RegionModel::Kernel &K : Parts.Kernels) {
      Work Times = totalIterations(*K.L->getParentLoop(), Model);
      Work Once = workOf(*K.L, Model);
      Work Own{Times.Scale * Once.Scale, Times.Size * Once.Size};
      if (Own.Size == Total.Size)
        Total.Scale += Own.Scale;
      else if (std::pair(Own.Size.degree(), Own.Scale) >
               std::pair(Total.Size.degree(), Total.Scale))
        Total = Own;
      if (!Parts.isSequence() || K.L->getLoopDepth() > 2)
        Model.Facts.Overheads.push_back(
            {Overhead::Kind::Launches, LaunchCost * Times.Scale, Times.Size});
    }
  }

  /// Whether updates before and after a statement can serve \p A.
  bool takesUpdates(const Access &A) const {
    return !Parts.isInHeader(A) &&
           none_of(Parts.Host, [&](const HostStatement &S) {
             return (S.StartsKernels || (A.Writes && S.Source->Breaks)) &&
                    is_contained(S.Blocks, A.Site->getParent());
           });
  }

  bool run(Provenance &Pointers) {
    Inspector Inspect(Model, All);
    MappedRanges Ranges;
    if (!findSections(Inspect, Ranges) ||
        !all_of(Parts.Kernels, [&](const RegionModel::Kernel &K) {
          return !K.Entry || findsDataPresent(K);
        }))
      return false;
    for (const Object *Within : Mapped)
      if (const ObjectUse &Use = All.Objects[Within];
          Use.isWritten() && !all_of(Use.Accesses, [&](const Access &A) {
            return takesUpdates(A);
          }))
        return false;
    for (auto [Within, Whole] : zip(Mapped, Model.Facts.Sections))
      Model.Facts.Overheads.push_back(transferOf(Whole, *Within, Model));
    for (const HostStatement &S : Parts.Host)
      addUpdates(S);
    for (const RegionKernel &Kernel : Parts.Code.Kernels)
      if (!Kernel.Callee)
        Out.Uses.push_back(sectionsOf(*Kernel.Loop));
    separateObjects(Model, All, Ranges, Inspect, Pointers);
    Inspect.finish();
    weighKernels();
    return Parts.needsOnlyGuard();
  }
};
} // namespace

bool findResidence(RegionModel &Parts, Provenance &Pointers, DataRegion &Out) {
  return Finder{Parts, Out}.run(Pointers);
}

} // namespace apb
