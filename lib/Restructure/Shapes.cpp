#include "Shapes.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace apb {

using Kind = Shape::Kind;

/// In simple operations. Longer statements keep a processor busy by themselves.
static constexpr double InterleaveLimit = 60;
/// Likewise, for an access that takes a new line of the cache each time.
static constexpr double StrideCost = 10;
/// Independent chains that hide the latency of floating-point arithmetic.
static constexpr int64_t Chains = 8;
/// Four rows of two vectors leave half of 16 registers for the operands.
static constexpr int64_t RegisterRows = 4, RegisterColumns = 2;

int64_t tileWithin(int64_t Limit) {
  return static_cast<int64_t>(
      bit_floor(static_cast<uint64_t>(std::max<int64_t>(Limit, 2))));
}

int64_t elementSize(const StaticStatement &S) {
  int64_t Size = 4;
  for (const StaticAccess &A : S.Accesses)
    Size = std::max(Size, std::min<int64_t>(A.Size, 16));
  return Size;
}

void addFollowers(const StaticStatement &S, StringRef Index,
                  StringSet<> &Names) {
  Names.insert(Index);
  for (const BodyStatement *Definition : S.Definitions)
    if (any_of(Definition->Uses, [&](const VariableUse &Use) {
          return Names.contains(Use.Name);
        }))
      for (const Declarator &Variable : Definition->Declares)
        Names.insert(Variable.Name);
}

bool streamsAlong(const Relations &Nest, unsigned Statement, unsigned Loop) {
  return none_of(Nest.Nest.Statements[Statement].Accesses,
                 [&](const StaticAccess &A) {
                   return A.Strides[Nest.positionOf(Loop)] == Stride::Far;
                 });
}

namespace {
struct Chooser {
  const Relations &Nest;
  unsigned Number;
  const StaticStatement &S;
  ArrayRef<unsigned> Free;
  const DependenceMap &Own;
  const CacheSizes &Caches;

  Stride strideOf(const StaticAccess &A, unsigned Loop) const {
    return A.Strides[Nest.positionOf(Loop)];
  }

  /// If \p Loop can be the innermost: whether its iterations are then
  /// independent.
  std::optional<bool> tryLast(unsigned Loop) const {
    DependenceMap Left = Own;
    for (unsigned Other : Free)
      if (Other != Loop) {
        if (!Nest.isForward(Left, Other))
          return std::nullopt;
        Left = Nest.within(Left, Other);
      }
    return Left.empty();
  }

  /// Whether the value of \p Name changes with the index of \p Loop.
  bool follows(StringRef Name, unsigned Loop) const {
    StringSet<> Names;
    addFollowers(S, Nest.Nest.Loops[Loop].Source->Index, Names);
    return Names.contains(Name);
  }

  bool follows(const ElementUse &Element, unsigned Loop) const {
    return any_of(Element.Names,
                  [&](const std::string &Name) { return follows(Name, Loop); });
  }

  /// Whether \p Element names a variable that statements assign.
  bool readsVariable(const ElementUse &Element) const {
    return any_of(Element.Names, [&](const std::string &Name) {
      return Nest.Nest.Changed.contains(Name) &&
             none_of(S.Loops,
                     [&](unsigned Loop) { return follows(Name, Loop); });
    });
  }

  std::optional<Shape> registers() const {
    if (!S.Arithmetic || Free.size() < 3)
      return std::nullopt;
    const Update &Sum = *S.Arithmetic;
    const StaticAccess &Target =
        *find_if(S.Accesses, [](const StaticAccess &A) { return A.IsTarget; });
    SmallVector<unsigned, 3> Moving;
    Shape Result{Kind::Registers};
    for (unsigned Loop : Free.take_back(3)) {
      if (Nest.Nest.Loops[Loop].Step != 1)
        return std::nullopt;
      if (strideOf(Target, Loop) == Stride::Same)
        Result.Summed = Loop;
      else
        Moving.push_back(Loop);
    }
    if (Moving.size() != 2)
      return std::nullopt;
    if (strideOf(Target, Moving[1]) != Stride::Next)
      std::swap(Moving[0], Moving[1]);
    std::tie(Result.Outer, Result.Inner) = std::pair(Moving[0], Moving[1]);
    if (!Sum.TargetIsVariable &&
        (readsVariable(Sum.Target) || follows(Sum.Target, Result.Summed)))
      return std::nullopt;
    for (const ElementUse &Operand : Sum.Operands) {
      bool IsPanel =
          follows(Operand, Result.Inner) && follows(Operand, Result.Summed);
      if (readsVariable(Operand) || (IsPanel && follows(Operand, Result.Outer)))
        return std::nullopt;
      if (IsPanel)
        Result.Packed.push_back(&Operand);
    }
    DependenceMap Left = Own;
    for (unsigned Loop : Free.drop_back(3))
      Left = Nest.within(Left, Loop);
    if (Result.Packed.empty() || Sum.Target.Type.Size > 8 ||
        !all_of(Free.take_back(3),
                [&](unsigned Loop) { return Nest.isForward(Left, Loop); }))
      return std::nullopt;

    // The panels take half of the first cache, and the other operands' rows an
    // eighth of the second.
    int64_t Size = Sum.Target.Type.Size;
    auto Panels = static_cast<int64_t>(Result.Packed.size());
    int64_t Width = std::min(RegisterColumns * Nest.Nest.VectorSize / Size,
                             tileWithin(Caches.First / 64));
    int64_t Depth = tileWithin(Caches.First / 2 / (Panels * Width * Size));
    int64_t Height = tileWithin(Caches.Second / 4 / (Panels * Depth * Size));
    Result.Tiles = {
        {Result.Inner, Width}, {Result.Summed, Depth}, {Result.Outer, Height}};
    Result.Rows = std::min(RegisterRows, Height);
    Result.Gains = true;
    return Result;
  }

  Shape run() const {
    unsigned Last = Free.back();
    if (S.HasLongLoops)
      return {Kind::AsWritten, Last};
    if (std::optional<Shape> Found = registers())
      return *Found;
    int64_t Size = elementSize(S);
    auto Along = [&](Kind Is, unsigned Loop, int64_t Tile) {
      return Shape{.Is = Is,
                   .Inner = Loop,
                   .Tiles = {{Loop, Tile}},
                   .Gains = Loop != Last};
    };
    // Rows are as long as they can be while a column of them fits in a cache.
    int64_t Row = tileWithin(Caches.First / Size / (Free.size() > 2 ? 64 : 16));
    bool Streams = streamsAlong(Nest, Number, Last);
    bool Recurs = tryLast(Last) == false;
    bool IsFloating = any_of(S.Accesses, [](const StaticAccess &A) {
      return A.Writes && A.IsFloating;
    });
    // Compilers vectorize sums of integers as they are.
    if (Streams && (!Recurs || !IsFloating || S.CallsLibrary))
      return Along(Recurs || S.CallsLibrary ? Kind::AsWritten : Kind::Vector,
                   Last, Row);

    std::optional<unsigned> Independent;
    std::optional<unsigned> Streaming;
    for (unsigned Loop : reverse(Free.drop_back())) {
      std::optional<bool> IsFree = tryLast(Loop);
      if (IsFree == true && streamsAlong(Nest, Number, Loop))
        return Along(S.CallsLibrary ? Kind::Interchange : Kind::Vector, Loop,
                     Row);
      if (IsFree == true && !Independent)
        Independent = Loop;
      if (IsFree && !Streaming && streamsAlong(Nest, Number, Loop))
        Streaming = Loop;
    }
    if (Recurs && IsFloating && !S.CallsLibrary && Independent &&
        S.Cost < InterleaveLimit)
      return Along(Kind::Interleave, *Independent, std::min(Chains, Row));
    if (!Streams && Streaming)
      return Along(Kind::Interchange, *Streaming, Row);
    for (unsigned Loop : reverse(Free.drop_back()))
      if (!Streams && !S.CallsLibrary && tryLast(Loop) &&
          all_of(S.Accesses, [&](const StaticAccess &A) {
            return strideOf(A, Last) != Stride::Far ||
                   strideOf(A, Loop) == Stride::Next;
          })) {
        int64_t Side = tileWithin(Caches.First / Size / 128);
        return {.Is = Kind::Blocks,
                .Inner = Last,
                .Outer = Loop,
                .Tiles = {{Last, Side}, {Loop, Side}},
                .Gains = true};
      }
    return Along(Kind::AsWritten, Last, Row);
  }
};
} // namespace

Shape chooseShape(const Relations &Nest, unsigned Statement,
                  ArrayRef<unsigned> Free, const DependenceMap &Own,
                  const CacheSizes &Caches) {
  const StaticStatement &S = Nest.Nest.Statements[Statement];
  Shape Found = Chooser{Nest, Statement, S, Free, Own, Caches}.run();
  if (Found.Gains && !streamsAlong(Nest, Statement, Free.back()))
    Found.Stalls = StrideCost;
  else if (Found.Is == Kind::Interleave)
    Found.Stalls = Chains;
  return Found;
}

} // namespace apb
