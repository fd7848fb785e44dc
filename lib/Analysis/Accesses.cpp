#include "Accesses.h"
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

bool ObjectUse::isWritten() const {
  return (Named && Named->Writes > 0) ||
         any_of(Accesses, [](const Access &A) { return A.Writes; });
}

static bool isFixedCopy(const Instruction &I) {
  const auto *Copy = dyn_cast<MemIntrinsic>(&I);
  const auto *Length =
      Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
  return Length && Length->getValue().ult(INT32_MAX) && !Length->isZero();
}

static std::optional<Reason> callObstacle(const CallBase &Call,
                                          const Callees &Calls) {
  if (isMarker(Call) || isFixedCopy(Call))
    return std::nullopt;
  if (Call.isInlineAsm())
    return Reason{Why::UnsupportedCode, "inline assembly"};
  const Value *Callee = Call.getCalledOperand();
  if (!isa<GlobalValue>(Callee))
    return Reason{Why::UnsupportedCode, "a call through a pointer"};
  if (Call.getIntrinsicID() == Intrinsic::threadlocal_address)
    return Reason{Why::ThreadLocal, sourceName(*Call.getArgOperand(0))};
  if (Call.isStrictFP())
    return Reason{Why::UnsupportedCode, "strict floating-point arithmetic"};
  if (isa<MemIntrinsic>(Call))
    return Reason{Why::UnsupportedCode, "a memory copy of varying length"};
  if (Callee->getName() == DirectiveMarker)
    return Reason{Why::UnsupportedCode, "a call of a function with directives"};
  if (!isArithmeticCall(Call))
    return Reason{Why::UnknownCall, sourceName(*Callee)};
  if (Calls.readsErrno() && !Call.onlyReadsMemory())
    return Reason{Why::Errno, sourceName(*Callee)};
  return std::nullopt;
}

static std::optional<Reason> obstacle(const Instruction &I,
                                      const Callees &Calls) {
  if (I.isVolatile())
    return Reason{Why::UnsupportedCode, "a volatile access"};
  if (I.isAtomic())
    return Reason{Why::UnsupportedCode, "an atomic operation"};
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (std::optional<Reason> Found = callObstacle(*Call, Calls))
      return Found;
  if (!isa<LoadInst, StoreInst, CallBase>(I) &&
      (I.mayReadOrWriteMemory() || I.mayHaveSideEffects() ||
       isa<IndirectBrInst>(I)))
    return Reason{Why::UnsupportedCode,
                  "the operation '" + std::string(I.getOpcodeName()) + "'"};
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    if (const auto *Global =
            dyn_cast<GlobalValue>(getUnderlyingObject(Pointer));
        Global && Global->isThreadLocal())
      return Reason{Why::ThreadLocal, sourceName(*Global)};
  auto IsFloating = [](const Value *V) {
    return V->getType()->isFPOrFPVectorTy();
  };
  if (!Calls.floatEnvironmentUser().empty() && !isa<StoreInst, PHINode>(I) &&
      (any_of(I.operands(), IsFloating) || isa<SIToFPInst, UIToFPInst>(I)))
    return Reason{Why::FloatEnvironment, Calls.floatEnvironmentUser().str()};
  return std::nullopt;
}

void checkEffects(const IsolatedLoop &Code, const Callees &Calls,
                  LoopFacts &Facts) {
  auto Report = [&](Reason Found) {
    if (none_of(Facts.Obstacles, [&](const Reason &Old) {
          return Old.Why == Found.Why && Old.Subject == Found.Subject;
        }))
      Facts.Obstacles.push_back(std::move(Found));
  };
  for (const Instruction &I : instructions(*Code.F))
    if (std::optional<Reason> Found = obstacle(I, Calls)) {
      Found->Notes.push_back({locationOf(I), "here"});
      Report(std::move(*Found));
    }
  if (Code.ThreadLocal)
    Report({Why::ThreadLocal, sourceName(*Code.ThreadLocal)});
  if (Code.CallsAlloca)
    Report({Why::UnsupportedCode, "a call of alloca"});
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
      return S.Varies && !A.Offset.mentions(S) &&
             !Essential.mentions([&](const Symbol &T) { return &T == &S; });
    };
    Domain Result{{}, A.Runs.Exact && !A.Runs.May.mentions(IsExtra)};
    for (const Cond &Part : A.Runs.May.conjuncts())
      if (!Part.mentions(IsExtra))
        Result.May &= Part;
    return Result;
  }

  void add(const Instruction &I, Value &Pointer, uint64_t Size, bool Writes) {
    SmallVector<const Value *> Roots;
    getUnderlyingObjects(&Pointer, Roots, nullptr, /*MaxLookup=*/0);
    if (all_of(Roots, [&](const Value *V) { return Model.Code.isLocal(*V); })) {
      Model.Facts.HasLocalMemory = true;
      return;
    }
    if (Writes)
      Writers.insert(I.getParent());
    std::optional<Address> At = Model.addressOf(Pointer);
    if (!At && !Writes) {
      WildRead &Read = Found.WildReads.emplace_back(WildRead{&I});
      for (const Value *Root : Roots)
        if (!Model.Code.isLocal(*Root)) {
          std::optional<Address> Start =
              Model.addressOf(const_cast<Value &>(*Root));
          Read.Roots.push_back(Start ? Start->Within : nullptr);
        }
    } else if (!At) {
      if (!std::exchange(ReportedWildWrite, true))
        Model.Facts.Obstacles.push_back(
            {Why::UnknownPointer, "writes", "", {{locationOf(I), "here"}}});
    } else {
      Access A{*At, At->offset(), static_cast<int64_t>(Size), Writes, {}, &I};
      A.Runs = Model.domainFor(I, *I.getParent(), A.Offset);
      if (!A.Runs.Exact)
        trustDeclaredLengths(A);
      A.Coarse = coarsened(A);
      if (!A.Runs.May.isFalse())
        Found.Objects[At->Within].Accesses.push_back(std::move(A));
    }
  }

  void add(Instruction &I) {
    if (Value *Pointer = getLoadStorePointerOperand(&I)) {
      add(I, *Pointer, I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)),
          isa<StoreInst>(I));
    } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
      uint64_t Size = cast<ConstantInt>(Fill->getLength())->getZExtValue();
      if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
        add(I, *Copy->getRawSource(), Size, false);
      add(I, *Fill->getRawDest(), Size, true);
    }
  }

  /// A condition under which the loop itself reads \p Load, or it is plainly
  /// part of a variable.
  Cond whenReadable(const StableLoad &Load) {
    const Object &Within = *Load.From.Within;
    Expr Offset = Load.From.offset();
    if (Within.IsVariable && Within.Type && Offset.asConstant() &&
        Offset.constantTerm() >= 0 &&
        Offset.constantTerm() < Within.Type->Size &&
        Model.Around.isExposed(*Within.From->Storage)) {
      const auto *Global = dyn_cast<GlobalValue>(Within.From->Storage);
      if (!Global || !Global->hasExternalWeakLinkage())
        return {};
    }
    // Where one member of a struct exists, the others do.
    const SourceType *Pointee = Within.Type ? Within.Type->Element : nullptr;
    auto IsMember = [&](const Expr &At) {
      return !Within.IsVariable && Pointee &&
             Pointee->Is == SourceType::Kind::Record && Pointee->Copyable &&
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
    auto IsLoaded = [&](const Symbol &S) {
      return any_of(Model.stableLoads(),
                    [&](const StableLoad &Load) { return Load.Value == &S; });
    };
    bool DependsOnMemory = false;
    A.Runs.May.forEachComparison([&](const Cond &C) {
      forEachSymbol(C.expr(),
                    [&](const Symbol &S) { DependsOnMemory |= IsLoaded(S); });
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
  bool ReportedWildWrite = false;
};
} // namespace

Accesses collectAccesses(Nest &Model) {
  Collector Search{Model};
  for (BasicBlock *Block : Model.blocks().drop_front())
    for (Instruction &I : *Block)
      Search.add(I);
  for (const Input &In : Model.Code.Inputs) {
    if (!In.Storage || !In.Initial || !(In.Read || In.Writes > 0))
      continue;
    if (Model.Around.isExposed(*In.Storage))
      Search.Found.Objects[&Model.objectOf(In)].Named = &In;
  }
  for (const StableLoad &Load : Model.stableLoads())
    Load.Value->Requires = Search.whenReadable(Load);
  return std::move(Search.Found);
}

void noteRealOffsets(const Maximum &Limit, const Expr &Stride, Nest &Model) {
  // A value in memory may be overwritten before the loop gets that far.
  if (any_of(Model.stableLoads(),
             [](const StableLoad &Load) { return !Load.Type->isPointerTy(); }))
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
