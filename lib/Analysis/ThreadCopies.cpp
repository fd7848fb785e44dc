#include "ThreadCopies.h"
#include "Markers.h"
#include "Reductions.h"
#include "Scratch.h"
#include "Selections.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace apb {

using TypeKind = SourceType::Kind;

/// In bytes: the copies that clauses may put on a thread's stack, and the
/// largest copy on the heap.
static constexpr int64_t ClauseLimit = 64 << 10;
static constexpr int64_t HeapLimit = 1 << 28;
/// What `malloc` promises.
static constexpr uint64_t HeapAlignment = 16;
/// The work that must go with each element that is copied, or merged. Threads
/// merge one at a time.
static constexpr double CopyCost = 4;
static constexpr double MergeCost = 48;

/// Whether the nest would notice that \p Within is at another address.
static bool showsAddress(const Object &Within, Nest &Model) {
  auto IsInside = [&](Value *V) {
    if (auto *Converted = dyn_cast<PtrToIntInst>(V))
      V = Converted->getOperand(0);
    std::optional<Address> At =
        V->getType()->isPointerTy() ? Model.addressOf(*V) : std::nullopt;
    return At && At->Within == &Within;
  };
  for (Instruction &I : instructions(*Model.Code.F)) {
    if (isa<LoadInst, GetElementPtrInst, PHINode, PtrToIntInst, MemIntrinsic>(
            I) ||
        is_contained({Marker::Read, Marker::Write}, markerOf(I)))
      continue;
    bool Relates = isa<ICmpInst>(I) || I.getOpcode() == Instruction::Sub;
    if (isa<StoreInst>(I) ? IsInside(I.getOperand(0))
        : Relates ? IsInside(I.getOperand(0)) != IsInside(I.getOperand(1)) &&
                        !isa<ConstantPointerNull>(I.getOperand(1))
                  : any_of(I.operands(), IsInside))
      return true;
  }
  // A variable that the loop sets would point into a copy that is gone.
  return any_of(Model.Code.Inputs, [&](const Input &In) {
    return any_of(In.Stored, [&](Value *V) { return V && IsInside(V); }) &&
           any_of(Model.Facts.Scalars, [&](const Scalar &S) {
             return S.Variable == In.Variable && S.LiveOut;
           });
  });
}

/// The variable whose name leads to \p Within: it, a pointer or a vector.
static const Input *variableOf(const Object &Within) {
  if (Within.From)
    return Within.From;
  const Object *Holder = Within.Holder;
  return Within.IsOwned && Holder->IsVariable && Holder->Type->IsVector
             ? Holder->From
             : nullptr;
}

/// Why no name can be made to mean a thread's own \p Within; or nothing.
static StringRef namingProblem(const Object &Within, Nest &Model) {
  const Input *In = variableOf(Within);
  if (!In || !In->Variable || !In->Variable->Listable ||
      In->Variable->FromInitializer)
    return "no variable names it";
  if (In->NamedByCallee)
    return "a function that the loop calls names it";
  if (In->Variable->InHeader || In->Writes > 0 || In->WrittenInInitializer)
    return "the loop's header uses it, or the loop moves it";
  return showsAddress(Within, Model) ? "the loop uses its address" : "";
}

/// The innermost element of an array, or of what a pointer points to.
static const SourceType &scalarOf(const Object &Within) {
  const SourceType *Type =
      Within.IsVariable ? Within.Type : Within.Type->Element;
  while (Type->Is == TypeKind::Array)
    Type = Type->Element;
  return *Type;
}

static bool fitsClause(const Object &Within, const Accesses &All) {
  int64_t Bytes = Within.IsVariable ? Within.Type->Size : 0;
  int64_t Total = Bytes;
  for (const auto &[Other, Use] : All.Objects)
    Total += Use.CopiedBytes && Other->IsVariable ? Other->Type->Size : 0;
  return Bytes > 0 && Bytes <= ClauseLimit && Total <= 4 * ClauseLimit;
}

/// The size of a block that can take the place of \p Within. With \p Whole,
/// all of that exists in the original too.
static std::optional<Expr> heapBytes(const Object &Within, const ObjectUse &Use,
                                     Nest &Model, Inspector &Inspect,
                                     bool Whole) {
  if (!Within.From || !Within.From->Variable->Replaceable ||
      any_of(Use.Accesses, [](const Access &A) {
        return isa<LoadInst, StoreInst>(A.Site) &&
               getLoadStoreAlignment(A.Site) > HeapAlignment;
      }))
    return std::nullopt;
  AccessRange Used = Whole ? AccessRange{"", true, 0, Expr::invalid()}
                           : rangeOf(Within, Use, Model);
  if (!(Used.End - Used.Begin).isValid())
    Used = {"", true, 0, Model.extentOf(Within)};
  if (!Used.End.isValid() && !Whole)
    Used = Inspect.rangeOf(Within).value_or(Used);
  // The original may be null where the loop would not have touched it.
  Cond Fits = ge(Used.Begin, 0) & gt(Used.End, 0) & le(Used.End, HeapLimit) &
              (Whole && !Within.IsVariable ? gt(*Within.Base, 0) : Cond());
  if (Model.needsOldValue(Used.End) ||
      !Model.assume(Assumption::Kind::Size, Fits,
                    locationOf(*Use.Accesses.front().Site)))
    return std::nullopt;
  return Used.End;
}

static void addCopy(ThreadCopy Copy, const Expr &Bytes, double Cost,
                    ObjectUse &Use, LoopFacts &Facts) {
  Use.IsCopied = true;
  if (!Copy.HeapBytes)
    Use.CopiedBytes = Bytes;
  if (Cost > 0)
    Facts.Overheads.push_back(
        {Overhead::Kind::Copies,
         Cost / static_cast<double>(std::max<int64_t>(Copy.ElementSize, 4)),
         Bytes});
  Facts.NeedsOriginal = true;
  Facts.MustNotBeEmpty |= Copy.KeepsLast || Copy.HeapBytes;
  Facts.Copies.push_back(std::move(Copy));
}

/// A loop that only repeats its body is not where the parallelism is.
static bool hasOwnData(const Accesses &All, const Nest &Model) {
  return any_of(All.Objects, [&](const auto &Entry) {
    return any_of(Entry.second.Accesses, [&](const Access &A) {
      return Model.followsTop(*Entry.first->Base + A.Offset);
    });
  });
}

/// A later run of the loop, whose guard may fail, must not miss what this one
/// would have left.
bool CopyMaker::mayReadLastRun(const SourceVariable &Variable,
                               const ObjectUse &Use) {
  if (isa<AllocaInst>(Variable.Storage) &&
      Model.Around.loopOf(Model.Source)->isOutermost())
    return false;
  if (any_of(Model.Facts.Assumptions, [](const Assumption &A) {
        return A.Why == Assumption::Kind::NoWrap ||
               A.Why == Assumption::Kind::StrideSign;
      }))
    return true;
  std::optional<ScratchUse> Always =
      matchScratch(Use, Model, Shapes, Model.Facts.Known);
  return !Always || Always->ReadsOldValues || !Always->Needs.isTrue();
}

bool CopyMaker::copyScratch(Conflict &Found) {
  const Object &Within = *Found.Within;
  ObjectUse &Use = All.Objects[&Within];
  bool Moves = all_of(Use.Accesses, [&](const Access &A) {
    return !A.Writes || Model.followsTop(A.Offset);
  });
  bool Reduces = any_of(Model.Facts.Scalars, [](const Scalar &S) {
    return S.Is == Scalar::Role::Reduction || S.Is == Scalar::Role::Selected;
  });
  if (Within.isRow() || !Within.Type || Moves ||
      !(Reduces || hasOwnData(All, Model)) ||
      all_of(Use.Accesses, [](const Access &A) { return A.Writes; }))
    return false;
  std::optional<ScratchUse> Scratch =
      matchScratch(Use, Model, Shapes, Model.Prover.known());
  if (!Scratch)
    return false;
  auto Refuse = [&](StringRef Cause) {
    Found.Why = {Reason::Kind::SharedScratch,
                 Within.label(),
                 Cause.str(),
                 {Found.Write->note()}};
    return false;
  };
  if (StringRef Problem = namingProblem(Within, Model); !Problem.empty())
    return Refuse(Problem);
  const SourceVariable &Variable = *variableOf(Within)->Variable;
  const SourceType &Element = scalarOf(Within);
  if (!Element.Assignable)
    return Refuse("its elements cannot be copied as bytes");

  ThreadCopy Copy{.Name = Variable.Name,
                  .CopiesIn = Scratch->ReadsOldValues,
                  .KeepsLast =
                      !Variable.OnlyInLoop || mayReadLastRun(Variable, Use),
                  .ElementSize = Element.Size};
  Cond Needs = Scratch->Needs;
  if (Copy.KeepsLast)
    Needs &= whenLastWritesAll(Use, Model, Shapes);
  if (!Model.assume(Assumption::Kind::Scratch, Needs,
                    locationOf(*Found.Write->Site)))
    return Refuse("it may be read afterwards, and the last iteration may not "
                  "write all that others do");

  Expr Bytes = Within.Type->Size;
  if (Within.IsOwned) {
    Bytes = Model.Facts.Symbols->parameter(
                Variable.Name + ".size()",
                {.Bits = 64, .Signed = false, .IsSize = true}) *
            Expr(Element.Size);
    Copy.CopiesIn = true;
  } else if (fitsClause(Within, All) &&
             !(Copy.KeepsLast && Variable.Redeclared)) {
    Copy.CopiesIn |= Copy.KeepsLast || !Element.Plain;
  } else {
    Copy.HeapBytes = heapBytes(Within, Use, Model, Inspect, Copy.CopiesIn);
    if (!Copy.HeapBytes)
      return Refuse("it may be too large for a stack, and a pointer to a "
                    "block of known size cannot take its place");
    Bytes = *Copy.HeapBytes;
  }
  double Cost = Copy.CopiesIn ? CopyCost : 0;
  addCopy(std::move(Copy), Bytes, Cost, Use, Model.Facts);
  return true;
}

/// The reduction that all accesses of \p Use are part of: each load is folded
/// into the store that follows it.
static std::optional<Reduction> matchUpdates(const ObjectUse &Use,
                                             const SourceType &Element,
                                             const IsolatedLoop &Code) {
  auto IsOneElement = [&](const Access &A) {
    return !A.Promoted && isa<LoadInst, StoreInst>(A.Site) &&
           A.Size == Element.Size && A.isFloating() != Element.isInteger() &&
           A.Offset.divide(Element.Size).second.isZero();
  };
  if ((Element.Is != TypeKind::Integer && Element.Is != TypeKind::Floating) ||
      !all_of(Use.Accesses, IsOneElement))
    return std::nullopt;
  std::optional<Reduction> All;
  DenseSet<const Instruction *> Matched;
  for (const Access &Load : Use.Accesses) {
    if (Load.Writes)
      continue;
    const Access *Store = nullptr;
    for (const Access &A : Use.Accesses)
      if (A.Writes && Code.precedes(*Load.Site, *A.Site) &&
          (!Store || Code.precedes(*A.Site, *Store->Site)))
        Store = &A;
    if (!Store || !Matched.insert(Store->Site).second ||
        !(Store->Offset == Load.Offset ||
          sameComputation(getLoadStorePointerOperand(Load.Site),
                          getLoadStorePointerOperand(Store->Site))) ||
        Code.Loops.getLoopFor(Load.Site->getParent()) !=
            Code.Loops.getLoopFor(Store->Site->getParent()))
      return std::nullopt;
    std::optional<Reduction> One =
        matchUpdate(cast<LoadInst>(*Load.Site), cast<StoreInst>(*Store->Site),
                    Element, Code.Dominators);
    if (!One)
      One = matchExtremeUpdate(cast<LoadInst>(*Load.Site),
                               cast<StoreInst>(*Store->Site), Element);
    if (!One || (All && All->Operator != One->Operator) ||
        any_of(Code.Inputs, [&](const Input &In) {
          return any_of(In.Stored,
                        [&](Value *V) { return One->Partial.contains(V); });
        }))
      return std::nullopt;
    One->Ordered |= All && All->Ordered;
    All = std::move(One);
  }
  return size_t(2) * Matched.size() == Use.Accesses.size() ? All : std::nullopt;
}

bool CopyMaker::copyReduced(Conflict &Found, bool FPReassociate) {
  const Object &Within = *Found.Within;
  ObjectUse &Use = All.Objects[&Within];
  if (Within.isRow() || !Within.Type ||
      (!Within.IsVariable && Within.Type->Is != TypeKind::Pointer))
    return false;
  const SourceType &Element = scalarOf(Within);
  std::optional<Reduction> Folds = matchUpdates(Use, Element, Model.Code);
  if (!Folds || !hasOwnData(All, Model) || Within.IsOwned ||
      !namingProblem(Within, Model).empty())
    return false;

  ThreadCopy Copy{.Name = Within.Name,
                  .Operator = Folds->Operator.str(),
                  .ElementSize = Element.Size};
  // A block on the heap starts as zeros, and is merged where it is not.
  bool InClause = fitsClause(Within, All) && Within.Type->Is == TypeKind::Array;
  if (!InClause && (Within.Type->Element != &Element ||
                    !is_contained({"+", "|", "^"}, Folds->Operator)))
    return false;
  if (Folds->Ordered && !FPReassociate) {
    Found.Why = {Reason::Kind::FloatReduction,
                 Within.label(),
                 "",
                 {Found.Write->note()}};
    return false;
  }
  if (!InClause)
    Copy.HeapBytes = heapBytes(Within, Use, Model, Inspect, false);
  if (!InClause && !Copy.HeapBytes)
    return false;
  Expr Bytes = Copy.HeapBytes.value_or(Within.Type->Size);
  addCopy(std::move(Copy), Bytes, MergeCost, Use, Model.Facts);
  return true;
}

} // namespace apb
