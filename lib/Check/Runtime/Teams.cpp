#include "Teams.h"
#include "Memory.h"
#include "Trace.h"
#include <cstdarg>
#include <utility>

namespace apb::check {

using Pause = Executor::Pause;
using Microtask = void (*)(int *, int *, ...);

/// The most variables that a region can share.
static constexpr size_t ArgumentLimit = 256;
static constexpr unsigned TeamLimit = 256;
static uint64_t Teams = 0;

unsigned usualThreads() { return Seed == 0 ? 4 : 3 + (Seed % 4 * 2 % 5); }

void pauseUntil(Pause How, const std::function<bool()> &Ready) {
  Executor &Own = *Self;
  Own.Paused = How;
  waitUntil([&] {
    return Ready() && Own.Crew.Seats[Own.Number].Tasks.back() == &Own;
  });
  Own.Paused = Pause::None;
}

static void barrier() {
  Team &Crew = Self->Crew;
  if (Crew.IsLeague)
    return;
  unsigned Number = Crew.Barriers;
  Self->publish(Crew.Gathered);
  ++Crew.Arrived;
  pauseUntil(Pause::AtBarrier, [&] {
    return Crew.Barriers != Number ||
           (Crew.Arrived == Crew.size() && Crew.Tasks.Open == 0);
  });
  if (Crew.Barriers == Number) {
    ++Crew.Barriers;
    Crew.Arrived = 0;
    Crew.Gathered.join(Crew.Tasks.Ends);
    Crew.Passed = std::exchange(Crew.Gathered, {});
    for (Team::Seat &Own : Crew.Seats)
      Own.Tasks.front()->Paused = Pause::None;
    if (Concurrency == 1 && Crew.size() > 1)
      forgetAccesses();
  }
  Self->learn(Crew.Passed);
  Self->Ran.clear();
  Self->Dependences.clear();
  traceSegment();
}

static ThreadData &runningThread() {
  return *Self->Crew.Seats[Self->Number].Data;
}

static void seat(Team &Crew, unsigned Size) {
  Crew.Starter = Self;
  Crew.Serial = ++Teams;
  Crew.Seats.resize(Size);
  for (unsigned Number = 0; Number < Size; ++Number)
    Crew.Seats[Number].Data =
        Number == 0
            ? &runningThread()
            : &runningThread()
                   .Workers[Crew.IsLeague ? TeamLimit + Number : Number];
}

static Executor &join(Team &Crew, Identity Who) {
  auto Number = static_cast<unsigned>(Who.Number);
  auto &Member =
      *new Executor(Crew.Starter, Who, Crew, Number, /*Enclosed=*/true);
  Crew.Seats[Number].Tasks = {&Member};
  Controls &Own = Member.Settings;
  if (Who.Is == Role::Thread) {
    ++Own.Depth;
    Own.ActiveDepth += Crew.size() > 1 ? 1 : 0;
    Own.IsFinal = false;
    return Member;
  }
  Own.Group = &Member.Line;
  Own.TeamNumber = Number;
  Own.LeagueSize = Crew.size();
  Own.Depth = Own.ActiveDepth = 0;
  if (unsigned Limit = Crew.Starter->Asked.ThreadLimit)
    Own.ThreadLimit = Limit;
  return Member;
}

/// Ends the running member's part. Its thread stays for the team's tasks.
static void arrive() {
  Team &Crew = Self->Crew;
  Self->publish(Crew.Gathered);
  ++Crew.Ended;
  Self->Paused = Pause::AtBarrier;
}

static void disband(Team &Crew) {
  waitUntil([&] { return Crew.Ended == Crew.size() && Crew.Tasks.Open == 0; });
  resume(Crew.Starter);
  Self->learn(Crew.Gathered);
  Self->learn(Crew.Tasks.Ends);
  Self->Asked = {};
  for (Team::Seat &Own : Crew.Seats)
    delete Own.Tasks.front();
}

void beginAlone(Identity Who) {
  auto &Crew = *new Team;
  seat(Crew, 1);
  resume(&join(Crew, Who));
}

void endAlone() {
  std::unique_ptr<Team> Crew(&Self->Crew);
  arrive();
  disband(*Crew);
}

void beginProgram() {
  auto &Crew =
      *new Team{.Seats = {{.Data = new ThreadData, .HasStarted = true}}};
  Crew.Seats[0].Tasks = {
      new Executor(nullptr, {}, Crew, 0, /*Enclosed=*/false)};
  resume(Crew.Seats[0].Tasks[0]);
}

/// A function ignores the arguments that it does not name.
template <size_t... Numbers>
static void call(Microtask Body, const std::vector<void *> &Shared,
                 std::index_sequence<Numbers...>) {
  int Thread = 0;
  Body(&Thread, &Thread,
       (Numbers < Shared.size() ? Shared[Numbers] : nullptr)...);
}

static void runRegion(Role Is, unsigned Size, int Count, Microtask Body,
                      va_list Arguments) {
  constexpr size_t Few = 16;
  if (std::cmp_greater(Count, ArgumentLimit))
    stop(Stop::Unsupported, "a region that shares more than 256 variables");
  std::vector<void *> Shared(Count);
  for (void *&Next : Shared)
    Next = va_arg(Arguments, void *);
  Team Crew{.IsLeague = Is == Role::Team};
  Size = std::clamp(Size, 1U, TeamLimit);
  seat(Crew, Size);
  uint32_t Site = __apb_site;
  if (Size > 1) {
    noteParallel(Site);
    raiseConcurrency();
  }
  for (unsigned Number = 0; Number < Size; ++Number)
    join(Crew, {.Is = Is, .Site = Site, .Number = Number});
  auto Run = [&](unsigned Number) {
    resume(Crew.Seats[Number].Tasks.front());
    Crew.Seats[Number].HasStarted = true;
    if (Shared.size() <= Few)
      call(Body, Shared, std::make_index_sequence<Few>());
    else
      call(Body, Shared, std::make_index_sequence<ArgumentLimit>());
    arrive();
  };
  for (unsigned Number = 1; Number < Size; ++Number)
    startFiber([&Run, Number] { Run(Number); });
  if (Seed > 0 && Size > 1)
    yield();
  Run(0);
  __apb_site = Site;
  disband(Crew);
  if (Size > 1)
    lowerConcurrency();
  if (Concurrency == 0)
    traceResults();
}

extern "C" {
int __kmpc_global_thread_num() { return 0; }
void __kmpc_push_proc_bind() {}
void __kmpc_push_num_threads(void *, int, int Count) {
  Self->Asked.Threads = Count;
}
void __kmpc_push_num_threads_strict(void *, int, int Count) {
  Self->Asked.Threads = Count;
}
void __kmpc_set_thread_limit(void *, int, int Limit) {
  Self->Asked.ThreadLimit = Limit;
}

void __kmpc_push_num_teams(void *, int, int Count, int Limit) {
  Self->Asked.Teams = Count;
  Self->Asked.ThreadLimit = Limit;
}

void __kmpc_fork_call(void *, int Count, Microtask Body, ...) {
  const Controls &Own = Self->Settings;
  // Two threads show all that a nested region has to show.
  unsigned Size = Self->Asked.Threads != 0 ? Self->Asked.Threads
                  : Own.Threads != 0       ? Own.Threads
                  : Own.ActiveDepth > 0 || Own.LeagueSize > 1 ? 2
                                                              : usualThreads();
  if (Own.ThreadLimit != 0)
    Size = std::min(Size, Own.ThreadLimit);
  va_list Arguments;
  va_start(Arguments, Body);
  runRegion(Role::Thread, Own.ActiveDepth < Own.MostActive ? Size : 1, Count,
            Body, Arguments);
  va_end(Arguments);
}

void __kmpc_fork_teams(void *, int Count, Microtask Body, ...) {
  unsigned Size = Self->Asked.Teams != 0      ? Self->Asked.Teams
                  : Self->Settings.Teams != 0 ? Self->Settings.Teams
                                              : 2 + (Seed % 2);
  va_list Arguments;
  va_start(Arguments, Body);
  runRegion(Role::Team, Size, Count, Body, Arguments);
  va_end(Arguments);
}

void __kmpc_serialized_parallel() {
  beginAlone({.Is = Role::Thread, .Site = __apb_site});
}
void __kmpc_end_serialized_parallel() { endAlone(); }

void __kmpc_barrier() { barrier(); }

// Cancellation is off unless the environment turns it on.
int __kmpc_cancel() { return 0; }
int __kmpc_cancellationpoint() { return 0; }
int __kmpc_cancel_barrier() {
  barrier();
  return 0;
}

int __kmpc_masked(void *, int, int Filter) {
  return std::cmp_equal(Self->threadNumber(), Filter) ? 1 : 0;
}
int __kmpc_master() { return Self->threadNumber() == 0 ? 1 : 0; }
void __kmpc_end_masked() {}
void __kmpc_end_master() {}

int __kmpc_single() {
  Team &Crew = Self->Crew;
  if (Self->threads() > 1) {
    if (Self->Singles++ != Crew.Singles)
      return 0;
    ++Crew.Singles;
    noteParallel(__apb_site);
  }
  Self->beginLevel({.Shares = Self->threads() > 1}, Role::Single, __apb_site);
  traceIteration();
  return 1;
}

void __kmpc_end_single() {
  Self->endLevel();
  traceSegment();
}

void __kmpc_copyprivate(void *, int, size_t, void *Variables,
                        void (*Assign)(void *, void *), int RanSingle) {
  if (RanSingle != 0)
    Self->Crew.Broadcast = Variables;
  barrier();
  if (RanSingle == 0) {
    Unwatched Copying;
    Assign(Variables, Self->Crew.Broadcast);
  }
  barrier();
}

/// The running thread's own copy of a variable that the program never changes.
void *__apb_thread_local(const void *Original, size_t Size, size_t Alignment,
                         uint32_t Variable) {
  Self->becomeAware();
  void *&Copy = runningThread().Copies[Original];
  if (!Copy) {
    Copy = std::aligned_alloc(Alignment, (Size / Alignment + 1) * Alignment);
    std::copy_n(static_cast<const char *>(Original), Size,
                static_cast<char *>(Copy));
    // A device has its own.
    bool WasOnDevice = std::exchange(Self->OnDevice, true);
    addBlock(Copy, Size, 0, Variable);
    Self->OnDevice = WasOnDevice;
  }
  return Copy;
}
}

} // namespace apb::check
