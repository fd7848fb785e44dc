#include "Accesses.h"
#include "Effects.h"
#include "Markers.h"
#include "Twins.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

using Why = Reason::Kind;

Reason::Note Access::note() const {
  return {locationOf(*Site), Writes ? "written here" : "read here"};
}

bool Access::isFloating() const {
  if (Promoted)
    return Promoted->Initial->getType()->isFloatingPointTy();
  if (markerOf(*Site) == Marker::Write)
    return cast<ConstantInt>(Site->getOperand(2))->isOne();
  return isa<LoadInst, StoreInst>(Site) &&
         getLoadStoreType(Site)->isFPOrFPVectorTy();
}

bool ObjectUse::isWritten() const {
  return (Named && Named->Writes > 0) ||
         any_of(Accesses, [](const Access &A) { return A.Writes; });
}

namespace {
struct Collector {
  Nest &Model;
  Accesses Found;

  /// A subscript beyond its declared array is undefined behaviour, but programs
  /// do flatten arrays that way. So this is trusted only for want of a range.
  void trustDeclaredLengths(Access &A) {
    auto Trust = [&](const Expr &Index, const Expr &End) {
      if (Index.varies() && !(maximize(Index, A.Runs.May, Model.Prover) &&
                              maximize(-Index, A.Runs.May, Model.Prover)))
        A.Runs.May &= ge(Index, 0) & lt(Index, End);
    };
    ArrayRef<Address::Step> Steps = A.At.Steps;
    for (const Address::Step &S : Steps)
      if (S.Length != 0)
        Trust(S.Index, S.Length);
    // In `a[i][j]`, the IR does not say how long a variable-length row is.
    const SourceType *Type = A.At.Within->Type;
    const SourceType *Row = Type ? Type->Element : nullptr;
    if (Row && Row->Size == 0 && Row->Element && Steps.size() == 2 &&
        Row->Element->Size == Steps[1].Stride) {
      auto [Length, Rest] = Model.sizeOf(*Row).divide(Steps[1].Stride);
      if (Rest.isZero() && Steps[0].Index.divide(Length).second.isZero())
        Trust(Steps[1].Index, Length);
    }
  }

  Domain coarsened(const Access &A) const {
    const Loop *L = Model.Code.Loops.getLoopFor(A.Site->getParent());
    Cond Essential = Model.factsAbout(A.Offset).May &
                     (L ? Model.modelOf(*L).Running.May : Cond());
    auto IsExtra = [&](const Symbol &S) {
      return S.Varies && !A.Offset.mentions(S) && !Essential.mentions(S);
    };
    Domain Result{{}, A.Runs.Exact && !A.Runs.May.mentions(IsExtra)};
    for (const Cond &Part : A.Runs.May.conjuncts())
      if (!Part.mentions(IsExtra))
        Result.May &= Part;
    return Result;
  }

  /// Makes \p A one of the elements within \p Length bytes from its address.
  void spread(Access &A, Value &Length) {
    const auto *Constant = dyn_cast<ConstantInt>(&Length);
    if (Constant && Constant->getValue().ult(INT32_MAX) &&
        !Constant->isZero()) {
      A.Size = Constant->getSExtValue();
      return;
    }
    Expr Bytes = Constant && Constant->isNegative()
                     ? Expr::invalid()
                     : Model.valueOf(Length, markerOf(*A.Site).has_value());
    const SourceType *Element = A.At.Within->Type;
    if (Element && Element->isIndirect())
      Element = Element->Element;
    while (Element && Element->Is == SourceType::Kind::Array)
      Element = Element->Element;
    A.Size = Element && Element->Size != 0 &&
                     Bytes.divide(Element->Size).second.isZero()
                 ? Element->Size
                 : 1;
    A.At.Steps.push_back(
        {A.Size, Model.newPosition(*A.Site, Bytes.divide(A.Size).first)});
    // The subscripts may run past the ends of their rows.
    for (Address::Step &S : A.At.Steps)
      S.Length = 0;
    A.Offset = A.At.offset();
  }

  /// Without \p Length, \p I is a load or a store.
  void add(const Instruction &I, Value &Pointer, Value *Length, bool Writes) {
    if (Model.Code.pointsToLocal(Pointer)) {
      Model.Facts.HasLocalMemory = true;
      return;
    }
    if (Writes)
      Writers.insert(I.getParent());
    std::optional<Address> At = Model.addressOf(Pointer);
    if (!At)
      return addWild(I, Pointer, Writes);
    Access A{*At, At->offset(), 0, Writes, {}, &I};
    if (Length)
      spread(A, *Length);
    else
      A.Size = static_cast<int64_t>(
          I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)));
    A.Runs = Model.domainFor(I, *I.getParent(), A.Offset);
    std::optional<Marker> Kind = markerOf(I);
    if (Kind == Marker::Place)
      A.Promoted = &placeWith(cast<ConstantInt>(*I.getOperand(2)));
    else if (Kind)
      A.Runs &= {{}, false};
    if (!A.Runs.Exact)
      trustDeclaredLengths(A);
    A.Coarse = coarsened(A);
    if (!A.Runs.May.isFalse())
      Found.Objects[At->Within].Accesses.push_back(std::move(A));
  }

  const Input &placeWith(const ConstantInt &Id) const {
    return *find_if(Model.Code.Inputs, [&](const Input &In) {
      return In.Place && Id.equalsInt(In.Place->Id);
    });
  }

  void addWild(const Instruction &I, Value &Pointer, bool Writes) {
    // That is an obstacle with a reason of its own.
    if (const auto *Root = dyn_cast<GlobalValue>(getUnderlyingObject(&Pointer));
        Root && Root->isThreadLocal() && !Model.Facts.Obstacles.empty())
      return;
    if (Writes) {
      if (!std::exchange(ReportedWildWrite, true))
        Model.Facts.Obstacles.push_back(
            {Why::UnknownPointer, "writes", "", {{locationOf(I), "here"}}});
      return;
    }
    WildRead &Read = Found.WildReads.emplace_back(WildRead{&I});
    SmallVector<const Value *> Roots;
    getUnderlyingObjects(&Pointer, Roots, nullptr, /*MaxLookup=*/0);
    for (const Value *Root : Roots)
      if (!Model.Code.isLocal(*Root)) {
        std::optional<Address> Start =
            Model.addressOf(const_cast<Value &>(*Root));
        Read.Roots.push_back(Start ? Start->Within : nullptr);
      }
  }

  void add(Instruction &I) {
    if (Value *Pointer = getLoadStorePointerOperand(&I)) {
      add(I, *Pointer, nullptr, isa<StoreInst>(I));
    } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
        add(I, *Copy->getRawSource(), Fill->getLength(), false);
      add(I, *Fill->getRawDest(), Fill->getLength(), true);
    } else if (std::optional<Marker> Kind = markerOf(I); is_contained(
                   {Marker::Read, Marker::Write, Marker::Place}, Kind)) {
      add(I, *I.getOperand(0), I.getOperand(1), Kind != Marker::Read);
    }
  }

  /// A condition under which the loop itself accesses \p At, or that is plainly
  /// part of a variable.
  Cond whenReadable(const Address &At) {
    const Object &Within = *At.Within;
    Expr Offset = At.offset();
    if (Within.IsVariable && Within.Type && Offset.asConstant() &&
        Offset.constantTerm() >= 0 &&
        Offset.constantTerm() < Within.Type->Size &&
        Model.Around.isExposed(*Within.From->Storage)) {
      const auto *Global = dyn_cast<GlobalValue>(Within.From->Storage);
      if (!Global || !Global->hasExternalWeakLinkage())
        return {};
    }
    // A lambda, the current object and what a reference names all exist.
    if (!Within.IsVariable && Within.Type &&
        (Within.IsConstant || Within.Name == "this" ||
         Within.Type->Is == SourceType::Kind::Reference) &&
        Offset.asConstant() >= 0 &&
        Offset.constantTerm() < Within.Type->Element->Size)
      return {};
    // Where one member of a struct exists, the others do.
    const SourceType *Pointee = Within.Type ? Within.Type->Element : nullptr;
    auto IsMember = [&](const Expr &At) {
      return !Within.IsVariable && Pointee &&
             Pointee->Is == SourceType::Kind::Record && !Pointee->Flexible &&
             At.asConstant() && At.constantTerm() >= 0 &&
             At.constantTerm() < Pointee->Size;
    };
    const auto *Use = Found.Objects.find(&Within);
    for (const Access &A : Use == Found.Objects.end()
                               ? ArrayRef<Access>()
                               : ArrayRef(Use->second.Accesses))
      if (A.Offset == Offset || (IsMember(A.Offset) && IsMember(Offset)))
        if (Cond When = whenReached(A); !When.isFalse())
          return When;
    return Cond::never();
  }

  /// A condition under which \p A happens, whatever the loop overwrites.
  Cond whenReached(const Access &A) {
    bool DependsOnMemory = false;
    A.Runs.May.forEachSymbol([&](const Symbol &S) {
      DependsOnMemory |= Model.loadOf(S) != nullptr;
    });

    const BasicBlock *Block = A.Site->getParent();
    if (!A.Runs.Exact || (DependsOnMemory && followsWrite(*Block)))
      return Cond::never();
    Cond Runs = A.Runs.May;
    for (const Loop *L = Model.Code.Loops.getLoopFor(Block);
         L && DependsOnMemory; L = L->getParentLoop())
      Runs &= eq(Model.modelOf(*L).progress(), 0);
    bool Exact = false;
    Cond When = projectOut(Runs, Model.Unassuming, &Exact);
    // The program may stop before it gets there.
    for (const auto &[Check, Passes] : Checks)
      if (!Model.Code.Dominators.dominates(A.Site, Check))
        When &= Passes;
    return Exact ? When : Cond::never();
  }

  /// Whether \p Block can follow a write, in the first iteration of its loops.
  bool followsWrite(const BasicBlock &Block) const {
    SmallSetVector<const BasicBlock *, 16> Before;
    auto AddPredecessors = [&](const BasicBlock &Of) {
      const Loop *L = Model.Code.Loops.getLoopFor(&Of);
      if (L && L->getHeader() == &Of && L->contains(&Block))
        Before.insert(L->getLoopPreheader());
      else
        Before.insert_range(predecessors(&Of));
    };
    AddPredecessors(Block);
    for (size_t Next = 0; Next < Before.size(); ++Next) {
      if (Writers.contains(Before[Next]))
        return true;
      AddPredecessors(*Before[Next]);
    }
    return false;
  }

  DenseSet<const BasicBlock *> Writers;
  std::vector<std::pair<const Instruction *, Cond>> Checks;
  bool ReportedWildWrite = false;
};
} // namespace

/// Evaluates what later steps ask for, so that all its loads are known.
static void evaluateRest(Nest &Model) {
  for (PHINode &Phi : Model.Code.Top->getHeader()->phis())
    Model.stepOf(Phi);
  for (Instruction &I : instructions(*Model.Code.F))
    if (is_contained({Marker::Check, Marker::Require}, markerOf(I)))
      Model.condition(*I.getOperand(0), false);
    else if (auto *Local = dyn_cast<AllocaInst>(&I))
      Model.valueOf(*Local->getArraySize(), true);
}

static Accesses collectAccesses(Nest &Model) {
  Collector Search{Model, Accesses()};
  for (BasicBlock *Block : Model.blocks().drop_front())
    for (Instruction &I : *Block)
      Search.add(I);
  evaluateRest(Model);
  Model.Sealed = true;
  for (const Instruction &I : instructions(*Model.Code.F))
    if (markerOf(I) == Marker::Check)
      Search.Checks.emplace_back(&I, whenPasses(I, Model));
  for (const Input &In : Model.Code.Inputs) {
    if (!In.Storage || !In.Initial || !(In.Read || In.Writes > 0))
      continue;
    if (Model.Around.isExposed(*In.Storage) &&
        !Model.Source.Inner.contains(In.Storage))
      Search.Found.Objects[&Model.objectOf(In)].Named = &In;
  }
  for (const StableLoad &Load : Model.stableLoads())
    if (!Load.Value->Varies)
      Load.Value->Requires = Search.whenReadable(Load.From);
  for (const auto &[Within, Use] : Search.Found.Objects)
    for (const Access &A : Use.Accesses) {
      if (!A.Promoted || A.Offset.varies() || Within->isRow())
        continue;
      Cond &Exists = Search.Found.PlaceExists[A.Promoted] =
          Search.whenReadable(A.At);
      if (Symbol *Initial = Model.initialOf(*A.Promoted)) {
        Initial->Requires = Exists;
        Initial->Lhs = Within->IsVariable ? A.Offset : *Within->Base + A.Offset;
      }
    }
  return std::move(Search.Found);
}

/// A load from a fixed address counts only if a write has that very address: a
/// guard can keep other writes away, and a limit must stay a limit.
static bool isOverwritten(const StableLoad &Load, const Accesses &All,
                          Nest &Model) {
  const auto *Use = All.Objects.find(Load.From.Within);
  if (Use == All.Objects.end())
    return false;
  Twins Second(*Model.Facts.Symbols, /*Fixed=*/false);
  Expr Offset = Load.From.offset();
  auto Size = static_cast<int64_t>(
      Model.Code.F->getDataLayout().getTypeStoreSize(Load.Type));
  return any_of(Use->second.Accesses, [&](const Access &A) {
    if (!A.Writes)
      return false;
    if (!Load.Value->Varies)
      return A.Offset == Offset && Model.Code.isInBody(Load.Sites);
    Expr Gap = Second.in(A.Offset) - Offset;
    return Solver().hasSolution(lt(Gap, Size) & gt(Gap, -A.Size));
  });
}

ModelledNest::ModelledNest(IsolatedLoop &Code, Surroundings &Around,
                           const SourceLoop &Source, LoopFacts &Facts,
                           ModelOptions &Options) {
  const LoopFacts Start{.Symbols = Facts.Symbols, .Obstacles = Facts.Obstacles};
  for (bool Again = true; Again;) {
    Facts = Start;
    Model = std::make_unique<Nest>(Code, Around, Source, Facts, Options);
    All = collectAccesses(*Model);
    size_t Known = Options.Unstable.size();
    for (const StableLoad &Load : Model->stableLoads())
      if (isOverwritten(Load, All, *Model))
        Options.Unstable.insert_range(Load.Sites);
    Again = Options.Unstable.size() > Known;
  }
}

void noteRealOffsets(const Maximum &Limit, const Expr &Stride, Nest &Model) {
  // A value in memory may be overwritten before the loop gets that far.
  if (any_of(Model.stableLoads(), [](const StableLoad &Load) {
        return !Load.Value->Type.IsAddress && !Load.Value->Varies;
      }))
    return;
  for (const Bound &B : Limit.Bounds)
    if (Expr Bytes = B.Value * Stride;
        magnitude(Bytes) > 0x1p58 &&
        Model.Prover.proves(Model.whenLoopsRun(16), B.AttainedIf) &&
        Model.assume(Assumption::Kind::Exists, B.AttainedIf, {}))
      Model.Facts.RealOffsets.push_back({Bytes, B.AttainedIf});
}

AccessRange rangeOf(const Object &Within, const ObjectUse &Use, Nest &Model,
                    bool OnlyWrites) {
  Expr Declared = Within.IsVariable && Within.Type ? Model.sizeOf(*Within.Type)
                                                   : Expr::invalid();
  AccessRange Whole{Within.label(), Use.isWritten(),
                    Declared.isValid() ? Expr(0) : Declared, Declared};
  if (Use.CopiedBytes)
    return {Whole.Name, true, 0, *Use.CopiedBytes};
  if (Use.Named)
    return Whole;

  // Of accesses that differ by a constant, only the outer two matter.
  struct Group {
    const Access *First;
    int64_t Low, High;
    bool Exact;
  };
  std::vector<Group> Groups;
  for (const Access &A : Use.Accesses) {
    if (OnlyWrites && !A.Writes)
      continue;
    auto Same = find_if(Groups, [&](const Group &G) {
      return (A.Offset - G.First->Offset).asConstant() &&
             A.Coarse.May == G.First->Coarse.May && A.Coarse.Exact == G.Exact;
    });
    if (Same == Groups.end()) {
      Groups.push_back({&A, 0, A.Size, A.Coarse.Exact});
      continue;
    }
    int64_t Shift = (A.Offset - Same->First->Offset).constantTerm();
    Same->Low = std::min(Same->Low, Shift);
    Same->High = std::max(Same->High, Shift + A.Size);
  }

  Maximum Below;
  Maximum Above;
  for (const Group &G : Groups) {
    const Access &A = *G.First;
    Location At = locationOf(*A.Site);
    std::optional<Maximum> High =
        Model.maximum(A.Offset + G.High, A.Coarse.May, At);
    std::optional<Maximum> Low =
        Model.maximum(-A.Offset - G.Low, A.Coarse.May, At);
    if (!High || !Low)
      return Whole;
    for (Bound &B : concat<Bound>(High->Bounds, Low->Bounds))
      B.AttainedIf = G.Exact ? B.AttainedIf : Cond::never();
    Above.merge(*High, Model.Prover);
    Below.merge(*Low, Model.Prover);
  }
  if (Above.Bounds.empty() || Below.Bounds.empty())
    return {Whole.Name, Whole.Written, 0, 0};
  noteRealOffsets(Above, 1, Model);
  noteRealOffsets(Below, 1, Model);
  return {Whole.Name, Whole.Written, Below.negatedValue(), Above.value()};
}

} // namespace apb
