#include "Trace.h"
#include "Objects.h"
#include "Shadow.h"
#include <cstring>

namespace apb::check {

std::deque<Event> Events(1);
std::deque<Unit> Units(1);
std::deque<Choice> Choices(1);

extern "C" {
// A call's dependences pass through these.
std::array<uint32_t, TracedArguments> __apb_arguments;
uint32_t __apb_result;
}

/// The last write.
static Shadow<uint32_t> Origins;
/// The sizes of the focus's parts, by address.
static std::map<uintptr_t, size_t> Focus;
/// Likewise, with those that no longer exist.
static std::map<uintptr_t, size_t> Named;

/// What comes before the first parallel construct is the same in every order.
static bool isTracing() {
  return (__apb_mode & TracesOrder) != 0 &&
         (Concurrency > 0 || Events.size() > 1);
}

static uint32_t add(const Event &New) {
  charge(sizeof(Event));
  if (Events.size() == UINT32_MAX)
    stop(Stop::MemoryLimit);
  OwnMemory Busy;
  Events.push_back(New);
  return Events.size() - 1;
}

static uint32_t addUnit(uint32_t Parent, uint32_t Previous,
                        const Identity &Who) {
  Units.push_back({Parent, Units[Parent].Depth + 1, Previous, Who});
  return Units.size() - 1;
}

void traceStart(Executor &New, Executor *From) {
  if ((__apb_mode & TracesOrder) == 0)
    return;
  bool IsTask = New.Who.Is == Role::Task;
  New.Scope = !From ? 0 : IsTask ? From->Scope : From->Unit;
  New.Unit = New.Segment = addUnit(New.Scope, IsTask ? From->Unit : 0, New.Who);
  New.Outer = New.Scope;
  New.Choice = From ? From->Choice : 0;
}

void traceIteration() {
  if ((__apb_mode & TracesOrder) == 0)
    return;
  Self->Scope = Self->Outer;
  Self->Unit = addUnit(Self->Outer, Self->Segment, Self->Who);
  if (Self->Who.Is == Role::Single)
    return;
  bool IsTask = Self->Levels.back().Outside.Is == Role::Task;
  Units.back().Loop =
      IsTask ? Self->Outer : (Self->Crew.Serial << 32) + Self->Given.Loops;
}

void traceSpawn() {
  // The unit as a whole now has parts: its tasks, and the stretches between.
  if ((__apb_mode & TracesOrder) != 0 && Self->Scope == Self->Outer) {
    Self->Scope = Self->Unit;
    Self->Unit = addUnit(Self->Scope, 0, Self->Who);
  }
}

void traceStretch() {
  if ((__apb_mode & TracesOrder) != 0 && Self->Scope != Self->Outer)
    Self->Unit = addUnit(Self->Scope, Self->Unit, Self->Who);
}

void traceSegment() {
  if ((__apb_mode & TracesOrder) == 0 || Self->threads() == 1)
    return;
  Self->Scope = Self->Outer;
  Self->Unit = Self->Segment = addUnit(Self->Outer, Self->Segment, Self->Who);
}

static void markResults(uintptr_t Address, size_t Size) {
  Origins.forEach(Address, Size, [](uint32_t &Own, uintptr_t, size_t) {
    Events[Own].Flags |= Event::IsResult;
  });
}

bool isInFocus(uintptr_t Address) {
  auto After = Named.upper_bound(Address);
  return After != Named.begin() &&
         Address - std::prev(After)->first < std::prev(After)->second;
}

void traceResults() {
  for (auto [Address, Size] : Focus)
    markResults(Address, Size);
  if ((__apb_mode & (TracesOrder | HasFocus)) == TracesOrder)
    Origins.sweep([](uint32_t &Own) {
      if (Event &Last = Events[Own]; (Last.Flags & Event::IsShared) != 0)
        Last.Flags |= Event::IsResult;
    });
}

void renewForTrace(uintptr_t Address, size_t Size) {
  if ((__apb_mode & TracesOrder) == 0)
    return;
  bool WasUsed = false;
  Origins.forEachPage(Address, Size, [&](uintptr_t, size_t, auto &In) {
    WasUsed |= In.Flagged;
  });
  if (WasUsed && Size <= UINT32_MAX)
    add({.Is = Event::Kind::Renewal,
         .Size = static_cast<uint32_t>(Size),
         .Address = Address});
  Origins.clear(Address, Size);
  Focus.erase(Focus.lower_bound(Address), Focus.lower_bound(Address + Size));
}

/// Whether its last write takes place whenever the running choice does.
static bool isWrittenForSure(uintptr_t Address, size_t Size) {
  bool IsSure = true;
  Origins.forEach(Address, Size, [&](uint32_t &Own, uintptr_t, size_t) {
    IsSure &= Own != 0 && isWithin(Self->Choice, Events[Own].Choice);
  });
  return IsSure;
}

static bool isShared(uintptr_t Address, uint32_t Site) {
  if (Concurrency == 0 || Self->IsCombining)
    return false;
  if ((__apb_sites[Site].Flags & SiteFacts::Hidden) != 0)
    return true;
  const Object *In = objectAt(Address);
  return !In || In->Maker != Self->Serial ||
         (In->Variable == 0 && In->Site != 0) ||
         (Self->Scope != Self->Outer && In->Variable != 0);
}

/// The variable, if \p Write has left a value in a clause's copy of it, in an
/// earlier iteration of the running loop; else 0.
static uint32_t carriedIn(uintptr_t Address, const Event &Write) {
  uint64_t Loop = Units[Self->Unit].Loop;
  if (Loop == 0 || Write.Unit == Self->Unit || Units[Write.Unit].Loop != Loop ||
      (__apb_sites[Write.Site].Flags &
       (SiteFacts::InClause | SiteFacts::Counts)) != 0)
    return 0;
  const Object *In = objectAt(Address);
  return In && In->Site == Self->Who.Site ? In->Variable : 0;
}

extern "C" {
uint32_t __apb_trace_join(uint32_t First, uint32_t Second) {
  return First == 0 || First == Second ? Second
         : Second == 0                 ? First
                                       : add({.Sources = {First, Second}});
}

uint32_t __apb_trace_read(uintptr_t Address, size_t Size, uint32_t Site,
                          uint32_t Source) {
  if (!isTracing())
    return 0;
  bool Shared = isShared(Address, Site);
  uint32_t Written = 0, Last = 0;
  Origins.forEach(
      Address, Size,
      [&](uint32_t &Own, uintptr_t, size_t) {
        if (std::exchange(Last, Own) != Own)
          Written = __apb_trace_join(Written, Own);
      },
      Shared);
  if (uint32_t Variable =
          Shared || (__apb_sites[Site].Flags & SiteFacts::InClause) != 0
              ? 0
              : carriedIn(Address, Events[Last]))
    return add({Event::Kind::Read,
                Event::IsCarried,
                static_cast<uint32_t>(Size),
                {Written, Source},
                Site,
                Self->Unit,
                Self->Choice,
                Address,
                Variable});
  if (!Shared)
    return __apb_trace_join(Written, Source);
  uint64_t Value = 0;
  std::memcpy(&Value, std::bit_cast<const void *>(Address),
              std::min(Size, sizeof Value));
  return add({Event::Kind::Read,
              Event::IsShared,
              static_cast<uint32_t>(Size),
              {Written, Source},
              Site,
              Self->Unit,
              Self->Choice,
              Address,
              Value});
}

/// For a read-modify-write, whose read is traced once memory has changed.
void __apb_trace_seen(uint32_t Read, uintptr_t Address, uint64_t Value) {
  if (Events[Read].Is == Event::Kind::Read && Events[Read].Address == Address)
    Events[Read].Value = Value;
}

void __apb_trace_branch(uint32_t Source) {
  if (Self->Choice == 0)
    Events[Source].Flags |= Event::Steers;
  else
    Choices[Self->Choice].Steering =
        __apb_trace_join(Choices[Self->Choice].Steering, Source);
}

/// \p How is TraceFlags.
void __apb_trace_write(uintptr_t Address, size_t Size, uint32_t Site,
                       uint32_t Source, unsigned How) {
  if (!isTracing() || (How & WritesNothing) != 0)
    return;
  bool Shared = isShared(Address, Site);
  // In `done = try_it()`, a failed attempt leaves `done` as it was.
  if ((How & KeepsValue) != 0 && !Shared && Self->Choice != 0 &&
      isWrittenForSure(Address, Size))
    return __apb_trace_branch(Source);
  uint8_t Flags = (Shared ? Event::IsShared : 0) |
                  ((How & Exchanges) != 0 ? Event::IsExchange : 0);
  if ((__apb_sites[Site].Flags & SiteFacts::Hidden) != 0 &&
      (__apb_mode & HasFocus) == 0)
    Flags |= Event::IsResult;
  uint32_t New = add({Event::Kind::Write,
                      Flags,
                      static_cast<uint32_t>(Size),
                      {Source, 0},
                      Site,
                      Self->Unit,
                      Self->Choice,
                      Address});
  Origins.forEach(
      Address, Size, [&](uint32_t &Own, uintptr_t, size_t) { Own = New; },
      Shared);
}

void __apb_choice_begin(uint32_t Site, bool MayJump) {
  Choices.push_back({.Parent = Self->Choice, .Site = Site, .MayJump = MayJump});
  charge(sizeof(Choice));
  Self->Choice = Choices.size() - 1;
}

void __apb_choice_end(bool Jumps) {
  Choices[Self->Choice].Jumps = Jumps;
  Self->Choice = Choices[Self->Choice].Parent;
}

void __apb_focus(uintptr_t Address, size_t Size) {
  if ((__apb_mode & TracesOrder) == 0)
    return;
  Focus[Address] = Size;
  markResults(Address, Size);
  Named[Address] = std::max(Named[Address], Size);
}
}

void traceLibraryAtomic(uintptr_t Address, size_t Size, unsigned How) {
  uint32_t Read =
      (How & Reads) != 0 ? __apb_trace_read(Address, Size, __apb_site, 0) : 0;
  __apb_trace_branch(Read);
  if ((How & Writes) != 0)
    __apb_trace_write(Address, Size, __apb_site, Read,
                      Read != 0 ? Exchanges : 0);
}

} // namespace apb::check
