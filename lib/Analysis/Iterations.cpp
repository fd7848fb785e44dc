#include "Iterations.h"
#include "Library.h"
#include "Markers.h"
#include "apb/Symbolic/Guard.h"
#include "llvm/IR/IntrinsicInst.h"
#include <cmath>

using namespace llvm;

namespace apb {

/// The guess for an inner loop of unknown length.
static constexpr double UnknownIterations = 8;
/// In simple operations: less than any team of threads needs.
static constexpr double SmallTile = 1e5;
static constexpr double DivisionCost = 6;
static constexpr double LibraryCallCost = 30;
static constexpr int64_t LineBytes = 64;
/// Threads that only move data also move it between their caches, and gain only
/// once it is too large for those.
static constexpr double MigrationPenalty = 10;
static constexpr double ShortBody = 16;

/// Whether two values of \p Pointer's type can be a part of an element apart.
static bool mayBeMisaligned(const PHINode &Pointer, const Loop &L) {
  const auto *Step = dyn_cast<GetElementPtrInst>(
      Pointer.getIncomingValueForBlock(L.getLoopLatch()));
  return !Step || Step->getSourceElementType()->isAggregateType();
}

std::optional<Countability> countability(const Loop &L, Nest &Model) {
  const LoopModel &Level = Model.modelOf(L);
  if (!Level.Counted || !Level.Counted->IsOnlyExit || !Level.Index)
    return std::nullopt;
  Expr Initial = Level.initialDistance();
  Domain About = Model.factsAbout(Initial) & Model.factsAbout(Level.First);
  Countability Result;
  bool Exact = false;
  Result.NonEmpty =
      projectOut(About.May & ge(Initial, 0), Model.Unassuming, &Exact);
  if (!Exact || !About.Exact || !Initial.isValid())
    return std::nullopt;

  // A loop that is tested at its end always runs.
  if (Level.Counted->Inside == L.getHeader())
    return Countability();

  Expr Step = Level.Gap * Level.Counted->Pace;
  Expr Span = Initial + Step;
  bool IsPointer = Level.Index->getType()->isPointerTy();
  ValueType Type{IsPointer ? 64 : Level.Index->getType()->getIntegerBitWidth(),
                 Level.IndexIsSigned};
  if (Type.Bits > 64)
    return std::nullopt;
  std::optional<int64_t> Largest =
      ValueType{Type.Bits, Type.Signed || Type.Bits >= 32}.max();
  if (!Largest) {
    // Too few iterations can ever run for small steps to overflow.
    if (Step.asConstant().value_or(INT64_MAX) > 1 << 10 && !IsPointer)
      Result.Fits = roughlyAtLeast(int64_t(1) << 52, Span);
    // Clang counts a pointer's distance to its limit in whole elements.
    if (IsPointer && mayBeMisaligned(*Level.Index, L)) {
      Expr Bytes = Initial + Level.Counted->IsStrict;
      if (Bytes.varies())
        return std::nullopt;
      Result.Fits = eq(Bytes, Step * quotientOf(Bytes, Step));
    }
    Result.MustNotBeEmpty = !IsPointer && Type.Signed && !Span.asSymbol() &&
                            magnitude(Span) >= 0x1p63;
    return Result;
  }

  // The original is defined only if the index has room for its last step.
  Cond Given = About.May & ge(Initial, 0);
  if (Type.Signed && Step.asConstant() && !Initial.varies()) {
    Expr End =
        Level.IndexStart + Level.IndexStep * (quotientOf(Initial, Step) + 1);
    Given &= le(End, *Largest) & ge(End, -*Largest - 1);
  }
  if (!Model.Unassuming.proves(Given, le(Span, *Largest))) {
    std::optional<Maximum> Widest = maximize(Span, Given, Model.Unassuming);
    if (!Widest)
      return std::nullopt;
    Result.Fits = Widest->Assumed & le(Widest->value(), *Largest);
  }
  if (Type.Bits < 32)
    Result.Fits &= lt(Step, int64_t(1) << (Type.Bits - 1));
  Result.MustNotBeEmpty =
      Level.Counted->ComparedBits > Type.Bits ||
      !Model.Unassuming.proves(About.May, ge(Span, -*Largest - 1));
  return Result;
}

Numbering numberIterations(Nest &Model) {
  const LoopModel &Top = Model.top();
  Numbering Result{Top.iterations()};
  if (Result.Iterations.varies())
    return {};
  const Input *In = Model.Source.Index
                        ? Model.Code.inputStoredIn(*Model.Source.Index)
                        : nullptr;
  std::optional<int64_t> Step = Top.IndexStep.asConstant();
  if (!In || !In->Variable || In->Head != Top.Index || In->Writes != 1 ||
      !In->Variable->Type->isInteger() || !Step ||
      Top.Gap * Top.Counted->Pace != Expr(std::abs(*Step)))
    return Result;
  Result.Step = *Step;
  Result.First = Top.IndexStart;
  Result.Limit =
      Result.First + (Top.initialDistance() + 1) * (*Step > 0 ? 1 : -1);
  const SourceType &Type = *In->Variable->Type;
  if (!Result.First.varies() && !Model.needsOldValue(Result.First) &&
      !Model.needsOldValue(Result.Limit))
    Result.Index = &Model.Facts.Symbols->parameter(
        In->Variable->Name,
        {static_cast<unsigned>(8 * Type.Size), Type.Signed});
  return Result;
}

double costOf(const Instruction &I, Work &Total) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (isOptimizerNote(*Call))
      return 0;
    if (std::optional<Marker> Kind = markerOf(I)) {
      Total.CallsLibrary |= Kind != Marker::Place;
      return Kind == Marker::Compute ? cast<ConstantInt>(I.getOperand(0))
                                           ->getValue()
                                           .roundToDouble()
                                     : 0;
    }
    bool IsCheap = is_contained({Intrinsic::fabs, Intrinsic::fmuladd,
                                 Intrinsic::abs, Intrinsic::copysign},
                                Call->getIntrinsicID()) ||
                   isa<MinMaxIntrinsic>(Call);
    Total.CallsLibrary |= !IsCheap;
    return IsCheap ? 1 : isa<MemIntrinsic>(Call) ? 4 : LibraryCallCost;
  }
  if (I.isIntDivRem() || I.getOpcode() == Instruction::FDiv)
    return DivisionCost;
  // Arithmetic on subscripts is mostly folded away.
  if (isa<BinaryOperator, CmpInst>(I))
    return I.getOperand(0)->getType()->isFPOrFPVectorTy() ? 1 : 0.25;
  return isa<LoadInst, StoreInst>(I) ? 1 : 0;
}

/// About how often \p L runs each time that it is reached.
static Work iterationsOf(const Loop &L, Nest &Model, Work &Total) {
  const LoopModel &Level = Model.modelOf(L);
  Work Guess{UnknownIterations};
  if (!Level.Counted) {
    Total.Uneven = true;
    return Guess;
  }
  Expr Initial = Level.initialDistance();
  // Lengths that are read from memory, as in a sparse matrix, mostly even out.
  Total.Uneven |= Initial.mentions(
      [&](const Symbol &S) { return !Model.loadOf(S) && Model.followsTop(S); });
  std::optional<Maximum> Longest =
      maximize(Initial + 1, Level.Entered.May & Model.factsAbout(Initial).May,
               Model.Prover);
  if (!Longest || Longest->Bounds.empty())
    return Guess;
  Expr Count = Longest->Bounds.front().Value;
  if (Level.isSparse())
    Count = quotientOf(Count, Level.Gap);
  double Scale =
      (Initial.varies() ? 0.5 : 1) / static_cast<double>(Level.Counted->Pace);
  if (std::optional<int64_t> Constant = Count.asConstant())
    return {std::max(0.0, Scale * static_cast<double>(*Constant))};
  Guard Trial(Model.Unassuming);
  Trial.protect(Count);
  if (!Trial.isUsable())
    return L.isOutermost() ? Work{1000} : Guess;
  return {Scale, Count - Count.constantTerm()};
}

Work iterationsOf(const Loop &L, Nest &Model) {
  Work Ignored;
  Work Count = iterationsOf(L, Model, Ignored);
  Count.Uneven = Model.modelOf(L).initialDistance().varies();
  return Count;
}

Work totalIterations(const Loop &L, Nest &Model) {
  Work Count = iterationsOf(L, Model);
  if (L.isOutermost())
    return Count;
  Work Outer = totalIterations(*L.getParentLoop(), Model);
  return {Count.Scale * Outer.Scale, Count.Size * Outer.Size};
}

/// Whether compilers compute \p I before \p L.
static bool isHoisted(const Instruction &I, const Loop &L, unsigned Depth = 0) {
  return isa<BinaryOperator, CastInst>(I) && Depth < 4 &&
         all_of(
             I.operands(),
             [&](const Value *Operand) {
               return L.isLoopInvariant(Operand) ||
                      isHoisted(*cast<Instruction>(Operand), L, Depth + 1);
             });
}

/// Keeps the term that grows fastest.
static Work workOf(const Loop &L, Nest &Model, Work &Total) {
  Work Iteration;
  for (const BasicBlock *Block : L.blocks())
    if (Model.Code.Loops.getLoopFor(Block) == &L)
      for (const Instruction &I : *Block)
        if (!isHoisted(I, L))
          Iteration.Scale += costOf(I, Total);
  Total.Body += Iteration.Scale;
  for (const Loop *Inner : L) {
    Work Part = workOf(*Inner, Model, Total);
    if (Part.Size == Iteration.Size)
      Iteration.Scale += Part.Scale;
    else if (std::pair(Part.Size.degree(), Part.Scale) >
             std::pair(Iteration.Size.degree(), Iteration.Scale))
      Iteration = Part;
  }
  Work Count = iterationsOf(L, Model, Total);
  Expr Size = Count.Size * Iteration.Size;
  return {Count.Scale * Iteration.Scale, Size.isValid() ? Size : Count.Size};
}

Work workOf(const Loop &L, Nest &Model) {
  Work Ignored;
  return workOf(L, Model, Ignored);
}

double stridedAccesses(const Loop &L, Nest &Model, const Accesses &All) {
  const Symbol &Counter = *Model.modelOf(L).Counter;
  double Count = 0;
  for (const auto &[Within, Use] : All.Objects)
    for (const Access &A : Use.Accesses)
      if (std::abs(A.Offset.coefficientOf(Counter).asConstant().value_or(
              INT64_MAX)) > LineBytes / 2)
        Count += (A.Writes ? 2 : 1) *
                 std::pow(UnknownIterations,
                          Model.Code.Loops.getLoopDepth(A.Site->getParent()));
  return Count;
}

/// Whether \p L stores nothing but what it loads, or what does not change.
static bool onlyMoves(const Loop &L) {
  bool Stores = false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block)
      if (const auto *Store = dyn_cast<StoreInst>(&I)) {
        const Value *Moved = Store->getValueOperand();
        if (!isa<LoadInst>(Moved) && !L.isLoopInvariant(Moved))
          return false;
        Stores = true;
      }
  return Stores;
}

/// At least the iterations of the innermost loops of \p L, if each loop is as
/// short as a tile.
static std::optional<double> tileIterations(const Loop &L, Nest &Model) {
  const LoopModel &Level = Model.modelOf(L);
  static constexpr int64_t Sides[] = {8, 16, 32, 64};
  const int64_t *Side = find_if(Sides, [&](int64_t Length) {
    return Level.Counted &&
           Model.Prover.proves(Level.Entered.May,
                               lt(Level.initialDistance(), Length));
  });
  if (Side == std::end(Sides))
    return std::nullopt;
  double Inner = 1;
  for (const Loop *Next : L) {
    std::optional<double> Own = tileIterations(*Next, Model);
    if (!Own)
      return std::nullopt;
    Inner = std::max(Inner, *Own);
  }
  return Inner * static_cast<double>(*Side);
}

Work estimateWork(Nest &Model, const Accesses &All) {
  const Loop &Top = *Model.Code.Top;
  const LoopModel &Level = Model.top();
  Work Total;
  Work Dominant = workOf(Top, Model, Total);
  Total.Scale = Dominant.Scale;
  Total.Size = Dominant.Size;
  // A test of a small tile's size would never pass, and cost more than the
  // tile.
  if (Total.Size.mentions(
          [](const Symbol &S) { return S.Op != Symbol::Kind::Value; }))
    if (std::optional<double> Most = tileIterations(Top, Model);
        Most && *Most * Total.Body < SmallTile)
      std::tie(Total.Scale, Total.Size) = std::pair(*Most * Total.Body, 1);
  if (std::optional<int64_t> Distance = Level.initialDistance().asConstant();
      Distance && Level.Counted && !Level.isSparse())
    Total.Iterations = *Distance < 0 ? 0 : *Distance / Level.Counted->Pace + 1;
  Total.FallsUnsigned =
      !Level.IndexIsSigned &&
      Level.Index->getType()->getScalarSizeInBits() < 64 &&
      (Level.Direction < 0 || Level.IndexStep.asConstant().value_or(0) < 0);
  Total.HasInnerLoops = !Top.isInnermost();
  Total.Strided = stridedAccesses(Top, Model, All);
  Total.Streams =
      Top.isInnermost() && All.WildReads.empty() &&
      all_of(Top.blocks(), [&](const BasicBlock *Block) {
        return Block->getUniqueSuccessor() || Top.isLoopExiting(Block);
      });
  // A vectorizer gives up if a store might change what an address comes from.
  bool ReloadsAddress =
      any_of(Model.stableLoads(), [&](const StableLoad &Load) {
        return any_of(Load.Sites,
                      [&](const LoadInst *Site) {
                        return Model.Code.isInBody(Site);
                      }) &&
               any_of(All.Objects, [&](const auto &Entry) {
                 return any_of(Entry.second.Accesses, [&](const Access &A) {
                   return A.Offset.mentions(*Load.Value) ||
                          (A.Size == 1 && A.Writes &&
                           Load.Value->Type.IsAddress);
                 });
               });
      });
  for (const auto &[Within, Use] : All.Objects)
    for (const Access &A : Use.Accesses) {
      Expr Slope = A.Offset.coefficientOf(*Level.Counter);
      if (A.Writes && (Slope == A.Size || Slope == -A.Size) &&
          A.Offset.substitute(*Level.Counter, 0).varies())
        Total.ColumnBytes = A.Size;
      Total.Streams &=
          !Within->isRow() && !Use.IsCopied &&
          !A.Offset.substitute(*Level.Counter, 0).varies() &&
          (Slope.isZero() || Slope == A.Size || Slope == -A.Size) &&
          !(ReloadsAddress && A.Writes && !A.isFloating());
    }
  if (Top.isInnermost() && !Total.CallsLibrary && Total.Body < ShortBody &&
      onlyMoves(Top))
    Total.Scale /= MigrationPenalty;
  return Total;
}

} // namespace apb
