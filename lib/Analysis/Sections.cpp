#include "Sections.h"
#include "Library.h"
#include "Markers.h"
#include "Subscripts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

using Why = Reason::Kind;
using TypeKind = SourceType::Kind;

/// What in \p I would not work on a device, or behave differently there.
static StringRef hostOnlyPart(const Instruction &I) {
  auto IsPointer = [](const Value *V) { return V->getType()->isPointerTy(); };
  if (isa<PtrToIntInst, IntToPtrInst>(I) ||
      (isa<ICmpInst, StoreInst>(I) && IsPointer(I.getOperand(0))))
    return "code that compares, converts or stores pointers";
  if (isa<AllocaInst>(I) && !cast<AllocaInst>(I).isStaticAlloca())
    return "code that declares a variable-length array";
  auto IsWide = [](const Value *V) {
    return V->getType()->getScalarSizeInBits() > 64;
  };
  if (IsWide(&I) || any_of(I.operands(), IsWide))
    return "arithmetic on more than 64 bits";
  if (isAllocation(I))
    return "code that allocates memory";
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (Call->getCalledFunction() &&
        Call->getCalledFunction()->isTargetIntrinsic())
      return "an instruction of the host's processor";
  return "";
}

static void checkInstructions(Nest &Model, const Accesses &All) {
  std::vector<Reason> &Obstacles = Model.Facts.Obstacles;
  for (const auto &[Within, Use] : All.Objects)
    if (Within->isRow()) {
      Obstacles.push_back({Why::Unmappable,
                           Within->Holder->label(),
                           "it is an array of pointers",
                           {Use.Accesses.front().note()}});
      break;
    }
  if (!All.WildReads.empty())
    Obstacles.push_back({Why::UnknownPointer,
                         "reads",
                         "",
                         {{locationOf(*All.WildReads.front().Site), "here"}}});
  for (const BasicBlock *Block : Model.blocks().drop_front())
    for (const Instruction &I : *Block)
      if (std::string Part =
              is_contained({Marker::Check, Marker::Compute}, markerOf(I))
                  ? "the call of '" + markedCallee(I) + "'"
                  : hostOnlyPart(I).str();
          !Part.empty()) {
        Obstacles.push_back(
            {Why::NotOnDevice, Part, "", {{locationOf(I), "here"}}});
        return;
      }
}

/// Compilers map every array that a loop names, and no `register` variable.
static void checkVariables(Nest &Model) {
  const LoopFacts &Facts = Model.Facts;
  for (const SourceVariable &V : Model.Source.Visible) {
    bool Copied =
        V.Type->Is == TypeKind::Record || V.Type->Is == TypeKind::Array ||
        any_of(Facts.Scalars, [&](const Scalar &S) {
          return S.Name == V.Name && (S.LiveOut || !S.Operator.empty());
        });
    if (Copied && V.InRegister)
      Model.Facts.Obstacles.push_back(
          {Why::Unmappable, V.Name, "it is declared 'register'"});
  }
  if (!Model.Source.HostOnly.empty())
    Model.Facts.Obstacles.push_back(
        {Why::NotOnDevice, Model.Source.HostOnly.str()});
  if (!Model.Source.Incomplete.empty())
    Model.Facts.Obstacles.push_back({Why::Unmappable, Model.Source.Incomplete,
                                     "its declaration gives no size"});
}

/// The block that leads to one of \p Blocks on every path, or null.
static const BasicBlock *commonFork(ArrayRef<const BasicBlock *> Blocks,
                                    const IsolatedLoop &Code) {
  const BasicBlock *Fork = Blocks.front();
  for (const BasicBlock *Block : Blocks)
    Fork = Code.Dominators.findNearestCommonDominator(Fork, Block);
  const Loop *L = Code.Loops.getLoopFor(Fork);
  SmallSetVector<const BasicBlock *, 16> Reached;
  Reached.insert(Fork);
  for (size_t I = 0; L && I < Reached.size(); ++I)
    if (!is_contained(Blocks, Reached[I]))
      for (const BasicBlock *Next : successors(Reached[I])) {
        if (Next == L->getHeader() || Code.Loops.getLoopFor(Next) != L)
          return nullptr;
        Reached.insert(Next);
      }
  return L ? Fork : nullptr;
}

namespace {
class SectionFinder {
public:
  SectionFinder(Nest &Model, const Object &Within, const ObjectUse &Use,
                Inspector &Inspect)
      : Model(Model), Within(Within), Use(Use), Inspect(Inspect) {}

  /// Sets Result and Range, unless it finds an obstacle.
  std::optional<Reason> run() {
    Result.Name = Within.Name;
    if (StringRef Problem = namingProblem(); !Problem.empty())
      return obstacle(Why::Unmappable, Problem);
    const SourceType &Type = *Within.Type;
    Result.Whole = Type.Is == TypeKind::Record;
    const SourceType &Element = Result.Whole ? Type : *Type.Element;
    Stride = Model.sizeOf(Element);
    if (!Stride.isValid() || !Element.Copyable)
      return obstacle(Why::Unmappable, "its elements have no plain size");
    IsAggregate =
        Element.Is == TypeKind::Record || Element.Is == TypeKind::Array;
    if (!Within.IsVariable)
      Result.Pointer = *Within.Base;

    Result.IsMember = Within.Holder && Within.Holder->Name != Within.Name;
    Result.Length = 1;
    Result.Stride = Stride;
    if (!Result.Whole && !findAccessedPart() && !takeAllocatedPart() &&
        !takeInspectedPart())
      return obstacle(Why::UnknownExtent, "");
    Range.Bytes = {Within.Name, Use.isWritten(), Result.Lower * Stride,
                   (Result.Lower + Result.Length) * Stride};
    Range.AllWritten = any_of(Use.Accesses, [&](const Access &A) {
      return A.Writes && !A.Promoted && fillsSection(A);
    });
    Range.AllAccessed =
        Range.AllWritten || any_of(Use.Accesses, [&](const Access &A) {
          return !A.Writes && fillsSection(A);
        });
    // The host stores a place's temporary, after the loop.
    bool IsWritten = any_of(
        Use.Accesses, [](const Access &A) { return A.Writes && !A.Promoted; });
    Result.Copy = !IsWritten ? Section::Direction::To
                  : Range.AllWritten && readsOnlyItsOwnWrites()
                      ? Section::Direction::From
                      : Section::Direction::ToFrom;
    return std::nullopt;
  }

  Section Result;
  MappedRange Range;

private:
  Reason obstacle(Why Kind, StringRef Detail) const {
    auto Doubtful =
        find_if(Use.Accesses, [](const Access &A) { return !A.Runs.Exact; });
    const Access &Shown =
        Doubtful == Use.Accesses.end() ? Use.Accesses.front() : *Doubtful;
    return {Kind, Within.label(), Detail.str(), {Shown.note()}};
  }

  StringRef namingProblem() const {
    if (Within.Name.empty() || !Within.Type)
      return "it has no name before the loop";
    if (Within.Name == "this" || Within.Type->Is == TypeKind::Reference)
      return "it is a reference or the current object";
    if (Within.IsVariable && Within.Type->Is != TypeKind::Array &&
        Within.Type->Is != TypeKind::Record)
      return "the loop takes its address";
    if (StringRef(Within.Name).contains('('))
      return "only a method names it";
    if (Within.InUnion)
      return "it is a member of a union";
    // A member's copy is attached to the copy of its struct.
    const Object *Holder = Within.Holder;
    if (Holder && Holder->Name != Within.Name &&
        (StringRef(Within.Name).contains('[') ||
         (Holder->Holder && Holder->Holder->Name != Holder->Name)))
      return "it is reached through an array or a chain of pointers";
    return "";
  }

  /// The domain of \p A, widened to an exact one if every branch of a choice
  /// has such an access.
  Domain certainDomain(const Access &A, bool OnlyWrites) const {
    SmallVector<const BasicBlock *> Blocks;
    for (const Access &Other : Use.Accesses)
      if (Other.Offset == A.Offset && Other.Size == A.Size &&
          (Other.Writes || !OnlyWrites))
        Blocks.push_back(Other.Site->getParent());
    const BasicBlock *Fork =
        Blocks.size() > 1 ? commonFork(Blocks, Model.Code) : nullptr;
    Domain Wider = Fork ? Model.domainFor(*A.Site, *Fork, A.Offset) : A.Runs;
    return Wider.Exact ? Wider : A.Runs;
  }

  /// Whether `Rest` bytes into an element, \p A is within that element.
  bool staysInElement(const Access &A, const Expr &Rest, const Cond &Where) {
    if (!IsAggregate)
      return Rest.isZero() && A.Size % Stride.constantTerm() == 0;
    Location At = locationOf(*A.Site);
    std::optional<Maximum> High = Model.maximum(Rest + A.Size, Where, At);
    std::optional<Maximum> Low = Model.maximum(-Rest, Where, At);
    if (!High || !Low)
      return false;
    Cond Fits;
    for (const Bound &B : High->Bounds)
      Fits &= le(B.Value, Stride);
    for (const Bound &B : Low->Bounds)
      Fits &= le(B.Value, 0);
    return Model.Prover.mayHold(Fits & Model.whenLoopsRun(2)) &&
           Model.assume(Assumption::Kind::RowLength, Fits, At);
  }

  /// The elements from the first to the last that the loop surely accesses.
  bool findAccessedPart() {
    std::vector<std::pair<const Access *, Domain>> Distinct;
    for (const Access &A : Use.Accesses) {
      Domain Runs = certainDomain(A, /*OnlyWrites=*/false);
      if (none_of(Distinct, [&](const auto &Old) {
            return Old.first->Offset == A.Offset && Old.first->Size == A.Size &&
                   Old.second.May == Runs.May && Old.second.Exact == Runs.Exact;
          }))
        Distinct.emplace_back(&A, std::move(Runs));
    }
    std::ranges::stable_partition(
        Distinct, [](const auto &Entry) { return Entry.second.Exact; });

    Maximum Above;
    Maximum Below;
    for (const auto &[A, Runs] : Distinct) {
      SmallVector<Expr, 4> Parts = partsOf(A->At);
      Expr Index = takeRows(Parts, Stride, Runs.May, Model.Prover);
      if (!staysInElement(*A, sumOf(Parts), Runs.May))
        return false;
      int64_t Count = IsAggregate ? 1 : A->Size / Stride.constantTerm();
      for (auto [Limit, E] :
           {std::pair(&Above, Index + Count), std::pair(&Below, -Index)}) {
        std::optional<Maximum> Part =
            Model.maximum(E, Runs.May, locationOf(*A->Site));
        if (!Part)
          return false;
        for (Bound &B : Part->Bounds)
          B.AttainedIf = Runs.Exact ? B.AttainedIf : Cond::never();
        Limit->merge(*Part, Model.Prover);
      }
    }

    Cond Exists;
    Cond Used = Cond::never();
    for (const Bound &B : concat<const Bound>(Above.Bounds, Below.Bounds)) {
      Exists &= B.AttainedIf;
      Used |= B.Covers;
    }
    // Where more than the loops' lengths decides, a section that is empty when
    // it is not used is better than a test.
    Cond Typical = Model.whenLoopsRun(16);
    if (!Model.Unassuming.proves(Typical, Exists)) {
      if (takeAllocatedPart())
        return true;
      if (!Result.IsMember && Model.Prover.proves(Used, Exists))
        Result.When = std::exchange(Exists, {});
    }
    noteRealOffsets(Above, Stride, Model);
    noteRealOffsets(Below, Stride, Model);
    Result.Lower = Below.negatedValue();
    Result.Length = Above.value() - Result.Lower;
    return Result.Length.isValid() && isWithinDeclaration() &&
           Model.Prover.mayHold(Exists & Model.whenLoopsRun(2)) &&
           Model.assume(Assumption::Kind::Exists, Exists,
                        locationOf(*Use.Accesses.front().Site));
  }

  /// Compilers reject a constant section that is outside its array.
  bool isWithinDeclaration() const {
    if (!Within.IsVariable)
      return true;
    int64_t Lower = Result.Lower.asConstant().value_or(0);
    int64_t End = Lower + Result.Length.asConstant().value_or(1);
    return Lower >= 0 &&
           (Within.Type->Size == 0 || End <= Within.Type->LengthAddend);
  }

  /// All elements of a declared array, or of a block from malloc.
  bool takeAllocatedPart() {
    auto [Count, Rest] = Model.extentOf(Within).divide(Stride);
    if (!Rest.isZero() ||
        !Model.assume(Assumption::Kind::Exists,
                      gt(Count, 0) &
                          (Within.IsVariable ? Cond() : gt(*Within.Base, 0)),
                      locationOf(*Use.Accesses.front().Site)))
      return false;
    Result.Lower = 0;
    Result.Length = Count;
    return true;
  }

  /// The elements from the first to the last that an inspection finds in use.
  bool takeInspectedPart() {
    std::optional<AccessRange> Used =
        Stride.asConstant() && !Result.IsMember
            ? Inspect.rangeOf(Within, Stride.constantTerm())
            : std::nullopt;
    if (!Used)
      return false;
    Result.When = {};
    Result.Lower = Used->Begin.divide(Stride).first;
    Result.Length = Used->End.divide(Stride).first - Result.Lower;
    return Model.assume(Assumption::Kind::Exists,
                        ge(Result.Lower, 0) & gt(Result.Length, 0),
                        locationOf(*Use.Accesses.front().Site));
  }

  /// Whether \p A touches as many different bytes as the section has.
  bool fillsSection(const Access &A) const {
    const Loop *Innermost = Model.Code.Loops.getLoopFor(A.Site->getParent());
    Domain Runs = certainDomain(A, /*OnlyWrites=*/A.Writes);
    if (!Innermost || !Runs.Exact ||
        Runs.May != Model.modelOf(*Innermost).Running.May)
      return false;
    SmallVector<std::pair<Expr, Expr>> Levels;
    for (const Loop *L = Innermost; L; L = L->getParentLoop()) {
      const LoopModel &Level = Model.modelOf(*L);
      Expr Count = Level.initialDistance() + 1;
      Expr Slope = A.Offset.coefficientOf(*Level.Counter);
      if (!Level.Counted || Level.Counted->Pace != 1 || Level.isSparse() ||
          Count.varies() || Level.First.varies() || Slope.varies() ||
          Level.Entered.May !=
              (L->isOutermost()
                   ? Cond()
                   : Model.modelOf(*L->getParentLoop()).Running.May) ||
          !Model.Prover.proves(gt(Count, 0)))
        return false;
      if (!Slope.isZero())
        Levels.emplace_back(Slope, Count);
    }
    // Each loop must step over exactly what the ones before it have filled.
    Expr Filled = A.Size;
    while (!Levels.empty()) {
      auto *Next = find_if(Levels, [&](const auto &Level) {
        return Level.first == Filled || Level.first == -Filled;
      });
      if (Next == Levels.end())
        return false;
      Filled = Filled * Next->second;
      Levels.erase(Next);
    }
    return Filled == Range.Bytes.End - Range.Bytes.Begin;
  }

  bool readsOnlyItsOwnWrites() const {
    auto IsWrittenFirst = [&](const Access &Read) {
      return Read.Writes || any_of(Use.Accesses, [&](const Access &A) {
               return A.Writes && A.Offset == Read.Offset &&
                      A.Size == Read.Size && A.Site != Read.Site &&
                      Model.Code.Dominators.dominates(A.Site, Read.Site);
             });
    };
    return all_of(Use.Accesses, IsWrittenFirst);
  }

  Nest &Model;
  const Object &Within;
  const ObjectUse &Use;
  Inspector &Inspect;
  /// The size of an element.
  Expr Stride;
  bool IsAggregate = false;
};
} // namespace

bool needsNoSection(const Object &Within, const ObjectUse &Use, Nest &Model) {
  if (Within.isRow() || Use.IsCopied ||
      all_of(Use.Accesses, [](const Access &A) { return A.Promoted; }))
    return true;
  if (Within.From)
    return Within.IsVariable && !Model.Around.isExposed(*Within.From->Storage);
  return Within.IsVariable && Within.IsConstant &&
         cast<GlobalValue>(Within.Origin.front())->hasPrivateLinkage();
}

std::optional<Reason> findSection(const Object &Within, const ObjectUse &Use,
                                  Nest &Model, Inspector &Inspect,
                                  Section &Found, MappedRange &Range) {
  SectionFinder Finder(Model, Within, Use, Inspect);
  std::optional<Reason> Obstacle = Finder.run();
  Found = std::move(Finder.Result);
  Range = std::move(Finder.Range);
  return Obstacle;
}

Overhead transferOf(const Section &Part, const Object &Within, Nest &Model) {
  Expr Bytes = Part.Length *
               Model.sizeOf(Part.Whole ? *Within.Type : *Within.Type->Element);
  // The largest term is enough, and an inspection's result is not known yet.
  if (Bytes.terms().empty() || Part.Copy == Section::Direction::Neither ||
      Bytes.mentions([](const Symbol &S) { return S.Stage > 0; }))
    return {Overhead::Kind::Transfers};
  const Term &Largest = Bytes.terms().front();
  return {Overhead::Kind::Transfers,
          static_cast<double>(std::abs(Largest.Coefficient)) *
              (Part.Copy == Section::Direction::ToFrom ? 2 : 1),
          Term{1, Largest.Factors}};
}

MappedRanges findSections(Nest &Model, const Accesses &All,
                          Inspector &Inspect) {
  checkInstructions(Model, All);
  checkVariables(Model);
  MappedRanges Mapped;
  for (const auto &[Within, Use] : All.Objects) {
    if (needsNoSection(*Within, Use, Model))
      continue;
    Section Part;
    MappedRange Range;
    std::optional<Reason> Found =
        findSection(*Within, Use, Model, Inspect, Part, Range);
    // A copy of such a struct would hold a device address.
    const Object *Holder = Within->Holder;
    if (!Found && Holder &&
        any_of(All.Objects.lookup(Holder).Accesses,
               [](const Access &A) { return isa<MemIntrinsic>(A.Site); }))
      Found = {Why::Unmappable, Within->label(),
               "the loop copies the struct that holds it"};

    // A header of another form sets its variables before the directive.
    if (!Found && Model.Source.Is == SourceLoop::Form::Irregular &&
        Model.needsOldValue(Part.Pointer))
      Found = {Why::Unmappable, Within->label(), "the loop moves the pointer"};
    if (Found) {
      Model.Facts.Obstacles.push_back(std::move(*Found));
      continue;
    }
    Model.Facts.Overheads.push_back(transferOf(Part, *Within, Model));
    Model.Facts.Sections.push_back(std::move(Part));
    Mapped[Within] = std::move(Range);
  }
  return Mapped;
}

} // namespace apb
