#include "Oracle.h"
#include "Objects.h"
#include "Shadow.h"
#include <cinttypes>
#include <map>
#include <utility>

namespace apb::check {

namespace {
/// A time, followed by a site.
struct Moment {
  uint64_t Time : 40;
  uint64_t Site : 24;
};

struct History {
  Moment Write, Read;
  /// The depths at which an earlier iteration than that of Read has read it
  /// since Write.
  uint64_t Readers;
  /// One of the reads in Readers.
  uint32_t EarlierRead;
};

struct Running {
  uint32_t Loop = 0;
  uint64_t Begun = 0, Iteration = 0, Count = 0;
};

struct Dependence {
  uint32_t Source = 0, Variable = 0, Allocation = 0;
};

struct LoopRecord {
  uint64_t Runs = 0, Longest = 0;
  bool LeftEarly = false;
  /// By the later site.
  std::map<std::pair<uint32_t, Carried>, Dependence> Found;
};
} // namespace

static Shadow<History> Histories;
static std::vector<Running> Stack;
static std::map<uint32_t, LoopRecord> Loops;
static uint64_t Now = 1;

void renewForOracle(uintptr_t Address, size_t Size) {
  Histories.clear(Address, Size);
}

/// How many of the running loops had begun by \p Time.
static size_t depthAt(uint64_t Time) {
  size_t Depth = Stack.size();
  while (Depth > 0 && Stack[Depth - 1].Begun > Time)
    --Depth;
  return Depth;
}

static bool isCarried(size_t Depth, uint64_t Time) {
  return Depth > 0 && Time < Stack[Depth - 1].Iteration;
}

static void note(size_t Depth, Carried Kind, uint32_t Source, uint32_t Sink,
                 uintptr_t Address) {
  // Most are repeats.
  static std::array<uint64_t, 1 << 12> Recent;
  uint32_t Loop = Stack[Depth - 1].Loop;
  uint64_t Key =
      (uint64_t{Loop} << 32) | (Sink << 3) | static_cast<unsigned>(Kind);
  if (std::exchange(Recent[(Key * 0x9E3779B97F4A7C15) >> 52], Key) == Key)
    return;
  if (auto [Entry, IsNew] =
          Loops[Loop].Found.try_emplace({Sink, Kind}, Dependence{Source});
      IsNew)
    if (const Object *In = objectAt(Address))
      Entry->second = {Source, In->Variable, In->Site};
}

/// The bits of History::Readers that hold for the running loops.
static uint64_t readersOf(const History &Own) {
  size_t Depth = depthAt(Own.Read.Time);
  if (Depth == 0 || Depth >= 64)
    return Depth == 0 ? 0 : Own.Readers;
  uint64_t Innermost = uint64_t{1} << (Depth - 1);
  return (Own.Readers & (2 * Innermost - 1)) |
         (isCarried(Depth, Own.Read.Time) ? Innermost : 0);
}

static void read(History &Own, uintptr_t Address, uint32_t Site) {
  const SiteFacts &Source = __apb_sites[Own.Write.Site],
                  &Sink = __apb_sites[Site];
  size_t Depth = depthAt(Own.Write.Time);
  bool IsUpdate = Source.Op != Update::None && Source.Op == Sink.Op;
  if (isCarried(Depth, Own.Write.Time))
    note(Depth,
         Source.Loop == Stack[Depth - 1].Loop ? Carried::Step
         : IsUpdate                           ? Carried::Reduction
                                              : Carried::Flow,
         Own.Write.Site, Site, Address);
  if (Source.Op != Update::None && !IsUpdate)
    for (size_t Outer = 1; Outer <= Depth; ++Outer)
      note(Outer, Carried::PartialResult, Own.Write.Site, Site, Address);
  // The read of an update is part of its write.
  if (Own.Read.Time == Now || Sink.Op != Update::None)
    return;
  if (uint64_t Readers = readersOf(Own);
      std::exchange(Own.Readers, Readers) != Readers)
    Own.EarlierRead = Own.Read.Site;
  Own.Read = {Now, Site};
}

static void write(History &Own, uintptr_t Address, uint32_t Site) {
  const SiteFacts &Source = __apb_sites[Own.Write.Site],
                  &Sink = __apb_sites[Site];
  size_t Written = depthAt(Own.Write.Time);
  // A value from within the loop is either a flow or one iteration's own.
  uint64_t Readers = readersOf(Own);
  for (size_t Depth = Written + 1; Depth <= 64 && Readers >> (Depth - 1) != 0;
       ++Depth)
    if ((Readers >> (Depth - 1) & 1) != 0 && Sink.Loop != Stack[Depth - 1].Loop)
      note(Depth, Carried::Anti,
           isCarried(depthAt(Own.Read.Time), Own.Read.Time) ? Own.Read.Site
                                                            : Own.EarlierRead,
           Site, Address);
  if (isCarried(Written, Own.Write.Time) &&
      Sink.Loop != Stack[Written - 1].Loop &&
      (Sink.Op == Update::None || Sink.Op != Source.Op))
    note(Written, Carried::Reuse, Own.Write.Site, Site, Address);
  Own = {.Write = {Now, Site}};
}

/// Exceptions and `longjmp` leave loops unannounced.
static Running *unwindTo(uint32_t Loop) {
  auto Found =
      std::find_if(Stack.rbegin(), Stack.rend(),
                   [&](const Running &Own) { return Own.Loop == Loop; });
  if (Found == Stack.rend())
    return nullptr;
  for (auto Inner = Stack.rbegin(); Inner != Found; ++Inner)
    Loops[Inner->Loop].LeftEarly = true;
  Stack.erase(Found.base(), Stack.end());
  return &Stack.back();
}

extern "C" {
void __apb_oracle_read(uintptr_t Address, size_t Size, Tag Access) {
  if (!Stack.empty())
    Histories.forEach(Address, Size, [&](History &Own, uintptr_t At, size_t) {
      read(Own, At, siteOf(Access));
    });
}

void __apb_oracle_write(uintptr_t Address, size_t Size, Tag Access) {
  if (!Stack.empty())
    Histories.forEach(Address, Size, [&](History &Own, uintptr_t At, size_t) {
      write(Own, At, siteOf(Access));
    });
}

void __apb_oracle_enter(uint32_t Loop) {
  ++Now;
  Stack.push_back({Loop, Now, Now});
  ++Loops[Loop].Runs;
}

void __apb_oracle_next(uint32_t Loop) {
  if (Running *Own = unwindTo(Loop)) {
    Own->Iteration = ++Now;
    ++Own->Count;
  }
}

/// \p Ran says whether the last visit of the header led into the body.
void __apb_oracle_exit(uint32_t Loop, bool Early, bool Ran) {
  const Running *Own = unwindTo(Loop);
  if (!Own)
    return;
  LoopRecord &Record = Loops[Loop];
  Record.Longest = std::max(Record.Longest, Own->Count - (Ran ? 0 : 1));
  Record.LeftEarly |= Early;
  Stack.pop_back();
  ++Now;
}
}

void logLoops(FILE *Out) {
  // The program has ended within these.
  for (const Running &Open : Stack) {
    LoopRecord &Record = Loops.find(Open.Loop)->second;
    Record.Longest = std::max(Record.Longest, Open.Count);
    Record.LeftEarly = true;
  }
  logList(Out, "loops", Loops, [&](const auto &Entry) {
    const auto &[Loop, Record] = Entry;
    std::fputc('{', Out);
    logList(Out, "carries", Record.Found, [&](const auto &Found) {
      std::fprintf(
          Out,
          R"({"kind": %d, "source": %u, "sink": %u, "variable": %u, "allocation": %u})",
          static_cast<int>(Found.first.second), Found.second.Source,
          Found.first.first, Found.second.Variable, Found.second.Allocation);
    });
    std::fprintf(Out,
                 R"("site": %u, "runs": %)" PRIu64 R"(, "longest": %)" PRIu64
                 R"(, "early": %s})",
                 Loop, Record.Runs, Record.Longest,
                 Record.LeftEarly ? "true" : "false");
  });
}

} // namespace apb::check
