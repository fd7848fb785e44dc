// Worksharing and SIMD loops, `sections` and `ordered`.

#include "Executor.h"
#include "Strands.h"
#include "Trace.h"

namespace apb::check {

namespace {
enum Schedule : uint8_t {
  StaticChunks = 33,
  Static = 34,
  DynamicChunks = 35,
  SimdChunks = 45,
  FirstOrdered = 65,
  LastOrdered = 72,
  TeamChunks = 91,
  TeamBlocks = 92
};
} // namespace

/// The rest of a schedule's bits are modifiers.
static constexpr int ScheduleMask = 0xFF;

/// Which of \p Size threads runs the iteration or chunk \p Number.
static unsigned ownerOf(uint64_t Number, unsigned Size) {
  return (Seed < 2 || Self->Given.Count <= Size
              ? Number
              : scramble(Number + (Seed << 48))) %
         Size;
}

template <typename Index> static Share &beginShare(Index First, Index Last) {
  Share &Own = Self->Given;
  Own = {.Flags = Own.Flags,
         .Loops = Own.Loops + 1,
         .First = static_cast<int64_t>(First),
         .Count = Last < First ? 0 : static_cast<uint64_t>(Last - First) + 1,
         .Lengths = std::move(Own.Lengths)};
  return Own;
}

template <typename Index, typename Step>
static void shareStatically(int Kind, int *IsLast, Index *First, Index *Last,
                            Step *Stride, Step Chunk) {
  Kind &= ScheduleMask;
  bool AmongTeams = Kind == TeamChunks || Kind == TeamBlocks;
  unsigned Size =
      AmongTeams && Self->Crew.IsLeague ? Self->Crew.size() : Self->threads();
  unsigned Number = Size > 1 ? Self->Number : 0;
  Share &Own = beginShare(*First, *Last);
  Own.IsNew = Size > 1;
  *Stride = static_cast<Step>(Own.Count);
  *IsLast = 0;
  if (Own.Count == 0)
    return;
  uint64_t Begin = 0, Length = Own.Count;
  if (Kind != Static && Kind != TeamBlocks) {
    Length = std::clamp<uint64_t>(Chunk, 1, Own.Count);
    Begin = std::min(Number * Length, Own.Count);
    Own.IsChunk = Kind != SimdChunks;
    *Stride = static_cast<Step>(std::min(Length * Size, Own.Count));
    *IsLast = (Own.Count - 1) / Length % Size == Number ? 1 : 0;
  } else if (!AmongTeams && Size > 1 &&
             (Own.Flags & (IsStatic | KeepsBlocks)) == 0 &&
             (Seed > 0 || (Own.Flags & IsSections) != 0)) {
    Own.IsScattered = true;
    *IsLast = ownerOf(Own.Count - 1, Size) == Number ? 1 : 0;
  } else {
    Begin = (Number * (Own.Count / Size)) +
            std::min<uint64_t>(Number, Own.Count % Size);
    Length = (Own.Count / Size) + (Number < Own.Count % Size ? 1 : 0);
    *IsLast = Length > 0 && Begin + Length == Own.Count ? 1 : 0;
  }
  *First += static_cast<Index>(Begin);
  *Last = *First + static_cast<Index>(Length) - 1;
}

template <typename Index, typename Step>
static void beginDispatch(int Kind, Index First, Index Last, Step Chunk) {
  Kind &= ScheduleMask;
  Share &Own = beginShare(First, Last);
  Own.IsOrdered = Kind >= FirstOrdered && Kind <= LastOrdered;
  Kind -= Own.IsOrdered ? FirstOrdered - StaticChunks : 0;
  Own.IsChunk = Kind == StaticChunks || Kind == DynamicChunks;
  if (Own.IsChunk)
    Own.Chunk = std::max<Step>(Chunk, 1);
  else if (Kind == Static && (Own.Flags & IsStatic) != 0)
    Own.Chunk = std::max<uint64_t>(1, (Own.Count + Self->threads() - 1) /
                                          Self->threads());
}

static Team::Turns &turns() { return Self->Crew.Ordered[Self->Given.Loops]; }

static void leaveTurns() {
  if (++turns().Finished >= Self->threads())
    Self->Crew.Ordered.erase(Self->Given.Loops);
}

template <typename Index, typename Step>
static int nextChunk(int *IsLast, Index *First, Index *Last, Step *Stride) {
  Share &Own = Self->Given;
  unsigned Size = Self->threads();
  auto IsOwn = [&](uint64_t Chunk) {
    return ((Own.Flags & IsStatic) != 0 || Own.IsOrdered
                ? Chunk % Size
                : ownerOf(Chunk, Size)) == Self->threadNumber();
  };
  while (Own.NextChunk * Own.Chunk < Own.Count && !IsOwn(Own.NextChunk))
    ++Own.NextChunk;
  Own.Iteration = Own.NextChunk++ * Own.Chunk;
  if (Own.Iteration >= Own.Count) {
    if (Own.IsOrdered)
      leaveTurns();
    return 0;
  }
  uint64_t End = std::min(Own.Count, Own.Iteration + Own.Chunk);
  *First = static_cast<Index>(Own.First + Own.Iteration);
  *Last = static_cast<Index>(Own.First + End - 1);
  *Stride = 1;
  *IsLast = End == Own.Count ? 1 : 0;
  Own.IsNew = Size > 1;
  return 1;
}

static void waitForTurn() {
  if (Self->Given.IsOrdered && Self->threads() > 1)
    waitUntil([&, &Loop = turns(), Own = Self->Given.Iteration] {
      return Loop.Next >= Own;
    });
}

static void passTurn() {
  if (Self->Given.IsOrdered)
    turns().Next = std::max(turns().Next, Self->Given.Iteration + 1);
}

#define APB_LOOP_ENTRIES(SUFFIX, INDEX, STEP)                                  \
  void __kmpc_for_static_init_##SUFFIX(                                        \
      void *, int, int Kind, int *IsLast, std::add_pointer_t<INDEX> First,     \
      std::add_pointer_t<INDEX> Last, std::add_pointer_t<STEP> Stride, STEP,   \
      STEP Chunk) {                                                            \
    shareStatically(Kind, IsLast, First, Last, Stride, Chunk);                 \
  }                                                                            \
  void __kmpc_dispatch_init_##SUFFIX(void *, int, int Kind, INDEX First,       \
                                     INDEX Last, STEP, STEP Chunk) {           \
    beginDispatch(Kind, First, Last, Chunk);                                   \
  }                                                                            \
  int __kmpc_dispatch_next_##SUFFIX(                                           \
      void *, int, int *IsLast, std::add_pointer_t<INDEX> First,               \
      std::add_pointer_t<INDEX> Last, std::add_pointer_t<STEP> Stride) {       \
    return nextChunk(IsLast, First, Last, Stride);                             \
  }                                                                            \
  void __kmpc_dispatch_fini_##SUFFIX() {                                       \
    waitForTurn();                                                             \
    passTurn();                                                                \
    ++Self->Given.Iteration;                                                   \
  }

extern "C" {
APB_LOOP_ENTRIES(4, int32_t, int32_t)
APB_LOOP_ENTRIES(4u, uint32_t, int32_t)
APB_LOOP_ENTRIES(8, int64_t, int64_t)
APB_LOOP_ENTRIES(8u, uint64_t, int64_t)

void __kmpc_for_static_fini() {
  Self->Given.IsNew = Self->Given.IsScattered = false;
}
void __kmpc_dispatch_deinit() {
  Self->Given.IsNew = Self->Given.IsOrdered = false;
}

void __kmpc_ordered() {
  waitForTurn();
  if (Self->threads() > 1)
    Self->learn(turns().Passed);
}

void __kmpc_end_ordered() {
  if (Self->threads() > 1)
    Self->publish(turns().Passed);
  passTurn();
}

/// Each loop is a first, a limit and a step. Clang counts from 0 by 1.
void __kmpc_doacross_init(void *, int, int Depth,
                          const std::array<int64_t, 3> *Loops) {
  Self->Given.Lengths.clear();
  for (int Level = 0; Level < Depth; ++Level)
    Self->Given.Lengths.push_back(Loops[Level][1]);
}

void __kmpc_doacross_post(void *, int, const int64_t *Iteration) {
  if (Self->threads() == 1)
    return;
  Self->publish(
      turns().Posted[{Iteration, Iteration + Self->Given.Lengths.size()}]);
  charge(sizeof(Team::Turns));
}

void __kmpc_doacross_wait(void *, int, const int64_t *Iteration) {
  const std::vector<int64_t> &Lengths = Self->Given.Lengths;
  std::vector<int64_t> Wanted(Iteration, Iteration + Lengths.size());
  if (Self->threads() == 1 ||
      !std::ranges::equal(Wanted, Lengths, [](int64_t Index, int64_t Length) {
        return Index >= 0 && Index < Length;
      }))
    return;
  Team::Turns &Loop = turns();
  waitUntil([&] { return Loop.Posted.contains(Wanted); });
  Self->learn(Loop.Posted[Wanted]);
}

void __kmpc_doacross_fini() { leaveTurns(); }

/// Level::Skips, of the loop that has begun last.
bool __apb_skips = false;

/// Comes before the runtime is asked for iterations.
void __apb_announce(unsigned Flags) { Self->Given.Flags = Flags; }

/// The running thread begins a chunk, or a whole SIMD loop.
void __apb_loop_begin(uint32_t Site, unsigned Flags, uint64_t SafeLength) {
  Share &Own = Self->Given;
  bool Shares = std::exchange(Own.IsNew, false);
  bool Lanes = (Flags & HasLanes) != 0 && SafeLength != 1;
  Self->beginLevel({.Shares = Shares,
                    .Lanes = Lanes,
                    .IsChunk = Shares && Own.IsChunk,
                    .Skips = Shares && Own.IsScattered,
                    .Flags = Flags,
                    .SafeLength = SafeLength},
                   (Flags & IsSections) != 0 ? Role::Section
                   : Shares || !Lanes        ? Role::Iteration
                                             : Role::Lane,
                   Site);
  __apb_skips = Self->Levels.back().Skips;
  if (Shares || Lanes)
    noteParallel(Site);
}

/// Returns whether the iteration is the running thread's.
bool __apb_iteration(int64_t Number, uint8_t Indices, int64_t Outer,
                     int64_t Inner) {
  const Level &In = Self->Levels.back();
  if (In.Skips &&
      ownerOf(Number - Self->Given.First, Self->threads()) != Self->Number)
    return false;
  Self->nextIteration();
  Identity &Who = Self->Who;
  Who.Number = Number;
  Who.Indices = Indices;
  Who.Index = {Outer, Inner};
  if (In.Shares && (__apb_mode & TracesOrder) != 0)
    traceIteration();
  return true;
}

void __apb_loop_end() {
  bool Shared = Self->Levels.back().Shares;
  Self->endLevel();
  if (Shared)
    traceSegment();
}
}

} // namespace apb::check
