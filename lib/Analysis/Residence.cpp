#include "Residence.h"
#include "Effects.h"
#include "Iterations.h"
#include "Library.h"
#include "Markers.h"
#include "NestStatements.h"
#include "Scratch.h"
#include "Sections.h"
#include "apb/Analysis/SourceBody.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

using Direction = Section::Direction;

void dropPrinting(IsolatedLoop &Code) {
  for (Instruction &I : make_early_inc_range(instructions(*Code.F))) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !onlyPrints(*Call) || !Call->use_empty())
      continue;
    if (all_of(Call->args(), [&](const Value *Argument) {
          const auto *Text =
              dyn_cast<GlobalVariable>(getUnderlyingObject(Argument));
          const Input *Stream = Code.inputFor(*Argument);
          return !Argument->getType()->isPointerTy() ||
                 (Text && Text->isConstant()) ||
                 (Stream && is_contained({"stdout", "stderr"}, Stream->name()));
        }))
      Call->eraseFromParent();
  }
}

namespace {
/// A statement of the host's, in the body of the last of Loops.
struct HostStatement {
  const BodyStatement *Source = nullptr;
  std::vector<std::pair<const Loop *, const SourceBody *>> Loops;
  std::vector<const BasicBlock *> Blocks;
};

struct Finder {
  Nest &Model;
  Accesses &All;
  ArrayRef<RegionKernel> Kernels;
  const Swaps &Buffers;
  DataRegion &Out;
  /// For each kernel.
  std::vector<const Loop *> Loops = std::vector<const Loop *>(Kernels.size());
  std::vector<HostStatement> Host;
  /// For each section.
  std::vector<const Object *> Mapped;

  bool isInKernel(const Access &A) const {
    return any_of(Loops, [&](const Loop *L) { return L->contains(A.Site); });
  }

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

  bool divide(const SourceLoop &Source, HostStatement Around) {
    const Loop *L = Source.Statements ? loopOf(Source, Model.Code) : nullptr;
    // A destructor would run after the last statement's updates.
    if (!L || any_of(Source.Statements->Statements,
                     [](const BodyStatement &S) { return S.BindsRest; }))
      return false;
    Around.Loops.emplace_back(L, Source.Statements.get());
    for (auto [S, Blocks] : zip(Source.Statements->Statements,
                                blocksOf(*Source.Statements, *L, Model.Code))) {
      auto Holds = [&, &Blocks = Blocks](const Loop *Kernel) {
        return is_contained(Blocks, Kernel->getHeader());
      };
      if (none_of(Loops, Holds))
        Host.push_back({&S, Around.Loops, Blocks});
      else if (!S.Loop || (!is_contained(Loops, loopOf(*S.Loop, Model.Code)) &&
                           !divide(*S.Loop, Around)))
        return false;
    }
    return true;
  }

  /// Such a callee may have kernels of its own, which would find the data
  /// there.
  bool callsLoops(const HostStatement &S) const {
    return any_of(S.Blocks, [&](const BasicBlock *Block) {
      bool IsInner = Model.Code.Loops.getLoopFor(Block) != S.Loops.back().first;
      return any_of(*Block, [&](const Instruction &I) {
        return markerOf(I) ||
               (IsInner && I.getDebugLoc() && I.getDebugLoc().getInlinedAt());
      });
    });
  }

  bool assume(const Cond &C) {
    return Model.assume(Assumption::Kind::TripCount, C, {});
  }

  /// Shows again what the kernel's own guard would test each time.
  bool isAlwaysParallel(const Loop &Kernel, unsigned Collapsed,
                        Dependences &Conflicts) {
    SmallVector<const Loop *> Chain;
    for (const Loop *L = Kernel.getParentLoop(); L; L = L->getParentLoop())
      Chain.insert(Chain.begin(), L);
    Expr Iterations = 1;
    for (unsigned Level = 0; Level <= Collapsed; ++Level) {
      if (Level > 0 && Chain.back()->getSubLoops().size() != 1)
        return false;
      Chain.push_back(Level == 0 ? &Kernel
                                 : Chain.back()->getSubLoops().front());
      Expr Distance = Model.modelOf(*Chain.back()).initialDistance();
      Iterations = Iterations * (Distance + 1);
      std::optional<Countability> Count = countability(*Chain.back(), Model);
      if (!Count || !assume(Count->Fits) ||
          Conflicts.areCarriedBy(Chain, &Kernel) ||
          ((Count->MustNotBeEmpty || Collapsed > 0) &&
           (Distance.varies() || !assume(Count->NonEmpty))))
        return false;
    }
    return Collapsed == 0 || assume(roughlyAtLeast(2'000'000'000, Iterations));
  }

  /// Gives the buffers of a ring the sections that any role needs.
  bool unify(ArrayRef<const Input *> Ring, MappedRanges &Ranges) {
    std::vector<Section> &Sections = Model.Facts.Sections;
    SmallVector<size_t, 3> Members;
    for (auto [Number, Within] : enumerate(Mapped))
      if (is_contained(Ring, Within->From))
        Members.push_back(Number);
    const LoopModel &Top = Model.top();
    if (Members.size() != Ring.size() ||
        !assume(ge(Top.iterations(), std::ssize(Ring))))
      return false;
    const Object &First = *Mapped[Members[0]];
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
      // Each buffer is then sure to be used as far as any role uses it.
      auto IsAlike = [&](const Access &A) {
        return isInKernel(A) && !Model.followsTop(A.Offset) &&
               all_of(A.Runs.May.conjuncts(), [&](const Cond &C) {
                 return !C.mentions(*Top.Counter) ||
                        is_contained(Top.Running.May.conjuncts(), C);
               });
      };
      if (!(Model.sizeOf(*Mapped[Number]->Type->Element) ==
            Model.sizeOf(*First.Type->Element)) ||
          Model.extentOf(*Mapped[Number]).isValid() !=
              Model.extentOf(First).isValid() ||
          (Model.extentOf(First).isValid() &&
           !(Model.extentOf(*Mapped[Number]) == Model.extentOf(First))) ||
          !all_of(All.Objects[Mapped[Number]].Accesses, IsAlike))
        return false;
    }
    Expr Stride = Model.sizeOf(*First.Type->Element);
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
                        Direction Found, const Dependences &Shapes) const {
    auto InKernel = [&](const Access &A) { return isInKernel(A); };
    if (none_of(Use.Accesses,
                [&](const Access &A) { return A.Writes && InKernel(A); }))
      return Direction::To;
    if (!all_of(Use.Accesses, InKernel))
      return Direction::ToFrom;
    if (!Within.From || !Within.From->Variable ||
        !Within.From->Variable->OnlyInLoop ||
        !isa<AllocaInst>(Within.From->Storage))
      return Found;
    std::optional<ScratchUse> Scratch =
        matchScratch(Use, Model, Shapes, Model.Prover.known());
    return Scratch && !Scratch->ReadsOldValues &&
                   Model.Prover.proves(Scratch->Needs)
               ? Direction::Neither
               : Found;
  }

  bool findSections(Inspector &Inspect, const Dependences &Shapes,
                    MappedRanges &Ranges) {
    for (const auto &[Within, Use] : All.Objects) {
      bool Swapped = !Buffers.ringOf(Within->From).empty();
      if (Within->isRow() ||
          ((Swapped || Use.isWritten()) &&
           any_of(Model.stableLoads(),
                  [&, Within = Within](const StableLoad &Load) {
                    return Load.From.Within == Within;
                  })))
        return false;
      if (none_of(Use.Accesses,
                  [&](const Access &A) { return isInKernel(A); }) ||
          needsNoSection(*Within, Use, Model))
        continue;
      Section Found;
      if (findSection(*Within, Use, Model, Inspect, Found, Ranges[Within]) ||
          Found.Whole || Within->Holder ||
          !Model.assume(Assumption::Kind::Exists, std::exchange(Found.When, {}),
                        {}) ||
          !Model.assume(Assumption::Kind::Exists, ge(Found.Lower, 0), {}) ||
          !isSteady(Found.Lower) || !isSteady(Found.Length) ||
          declarations(Found.Name) > 0 ||
          (!Swapped && !isSteady(Found.Pointer)) ||
          (Swapped && Model.Around.isExposed(*Within->From->Storage)))
        return false;
      Found.Copy = directionOf(*Within, Use, Found.Copy, Shapes);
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
      if (!Level.Index ||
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

  bool run(Provenance &Pointers) {
    for (auto [L, Kernel] : zip(Loops, Kernels))
      L = loopOf(*Kernel.Loop, Model.Code);
    if (is_contained(Loops, nullptr))
      return false;
    std::optional<Countability> Count = countability(*Model.Code.Top, Model);
    checkStops(Model);
    if (!Count || !assume(Count->NonEmpty) || !All.WildReads.empty() ||
        !divide(Model.Source, {}) ||
        any_of(Host, [&](const HostStatement &S) { return callsLoops(S); }))
      return false;
    Dependences Conflicts(Model, All);
    for (auto [L, Kernel] : zip(Loops, Kernels)) {
      if (!isAlwaysParallel(*L, Kernel.Collapsed, Conflicts))
        return false;
      Work Own = workOf(*L, Model);
      if (std::pair(Own.Size.degree(), Own.Scale) >
          std::pair(Out.Largest.Size.degree(), Out.Largest.Scale))
        Out.Largest = Own;
    }
    Inspector Inspect(Model, All);
    MappedRanges Ranges;
    if (!findSections(Inspect, Conflicts, Ranges))
      return false;
    // The loops' headers get no updates.
    for (const Object *Within : Mapped)
      for (const Access &A : All.Objects[Within].Accesses)
        if (All.Objects[Within].isWritten() && !isInKernel(A) &&
            none_of(Host, [&](const HostStatement &S) {
              return is_contained(S.Blocks, A.Site->getParent()) &&
                     A.Site->getParent() !=
                         S.Loops.back().first->getLoopLatch();
            }))
          return false;
    for (auto [Within, Whole] : zip(Mapped, Model.Facts.Sections))
      Model.Facts.Overheads.push_back(transferOf(Whole, *Within, Model));
    for (const HostStatement &S : Host)
      addUpdates(S);
    for (const RegionKernel &Kernel : Kernels)
      Out.Uses.push_back(sectionsOf(*Kernel.Loop));
    separateObjects(Model, All, Ranges, Inspect, Pointers);
    Inspect.finish();
    Model.Facts.Cost = workOf(*Model.Code.Top, Model);
    return Model.Facts.Obstacles.empty() && Model.Facts.Inspections.empty() &&
           !Model.Prover.exhausted() && !Model.Unassuming.exhausted();
  }
};
} // namespace

bool findResidence(Nest &Model, Accesses &All, ArrayRef<RegionKernel> Kernels,
                   const Swaps &Buffers, Provenance &Pointers,
                   DataRegion &Out) {
  return Finder{Model, All, Kernels, Buffers, Out}.run(Pointers);
}

} // namespace apb
