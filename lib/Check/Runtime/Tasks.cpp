#include "Tasks.h"
#include "Locks.h"
#include "Memory.h"
#include "TaskReductions.h"
#include "Teams.h"
#include "Trace.h"
#include <cstring>
#include <optional>
#include <span>

namespace apb::check {

using Pause = Executor::Pause;

namespace {
enum TaskFlag : uint8_t { Final = 2, HasDestructors = 8, Detachable = 64 };
enum DependKind : uint8_t {
  In = 1,
  Out = 3,
  Exclusive = 4,
  InSet = 8,
  AllMemory = 128
};

struct DependItem {
  uintptr_t Address;
  size_t Size;
  uint8_t Kind;
};

/// It lies before the TaskData.
struct alignas(64) Header {
  size_t Size = 0;
  int Flags = 0;
  bool IsTarget = false;
  /// Set if it has iterations of a `taskloop`.
  bool IsChunk = false;
  /// Set when an untied task asks to be entered again.
  bool GoesOn = false;
  bool HasBegun = false;
  uint32_t Site = 0;
};

struct Task {
  TaskData *Data = nullptr;
  std::unique_ptr<Executor> Own;
  /// What it waits for, and what waits for it.
  std::vector<std::shared_ptr<TaskSet>> After, Members;
  std::vector<Lock *> Exclusions;
};
} // namespace

static constexpr uint64_t TasksOfLoop = 4;
/// A creator waits rather than have more fibers than this.
static constexpr size_t FiberLimit = 64;
static uint64_t Tasks = 0;
/// Those between `begin_if0` and `complete_if0`.
static std::map<TaskData *, Task> Undeferred;

static Header &headerOf(TaskData *Data) {
  return reinterpret_cast<Header *>(Data)[-1];
}

static TaskData *allocate(Header Facts) {
  size_t Size =
      (sizeof(Header) + Facts.Size + alignof(Header) - 1) & -alignof(Header);
  auto *Block = new (std::aligned_alloc(alignof(Header), Size)) Header(Facts);
  addBlock(Block, Size, 0);
  return reinterpret_cast<TaskData *>(Block + 1);
}

/// Adds to \p New what it must wait for; and with \p Joins, what waits for it.
static void addDependences(Task &New, std::span<const DependItem> Items,
                           bool Joins) {
  std::map<uintptr_t, uint8_t> Kinds;
  for (const DependItem &Item : Items) {
    if ((Item.Kind & AllMemory) != 0)
      stop(Stop::Unsupported, "omp_all_memory");
    uint8_t Kind =
        Item.Kind == In || Item.Kind == Exclusive || Item.Kind == InSet
            ? Item.Kind
            : uint8_t{Out};
    if (auto [Entry, IsNew] = Kinds.try_emplace(Item.Address, Kind);
        Entry->second != Kind)
      Entry->second = Out;
  }
  for (auto [Address, Kind] : Kinds) {
    Executor::Dependence &Known = Self->Dependences[Address];
    bool IsAlike = Kind == Known.Kind && Kind != Out;
    if (const auto &Awaited = IsAlike ? Known.Before : Known.Last)
      New.After.push_back(Awaited);
    if (!Joins)
      continue;
    if (!IsAlike)
      Known = {std::make_shared<TaskSet>(), Known.Last, Kind};
    New.Members.push_back(Known.Last);
    if (Kind == Exclusive)
      New.Exclusions.push_back(
          &lockAt(std::bit_cast<void *>(Address), &Self->Line));
  }
}

static bool mayBegin(const Task &New) {
  return std::ranges::all_of(New.After,
                             [](const auto &Set) { return Set->Open == 0; });
}

static void create(Task &New, bool Enclosed) {
  const Header &Facts = headerOf(New.Data);
  Executor &Creator = *Self;
  traceSpawn();
  New.Own = std::make_unique<Executor>(
      &Creator,
      Identity{.Is = Role::Task,
               .Site = Facts.Site,
               .Number = static_cast<int64_t>(++Tasks)},
      Creator.Crew, Creator.Number, Enclosed);
  traceStretch();
  Executor &Own = *New.Own;
  Own.Settings.IsFinal |= (Facts.Flags & Final) != 0;
  Own.Given.IsNew = Facts.IsChunk && !Enclosed;
  Own.Group = Creator.Group;
  if (!Creator.Family)
    Creator.Family = std::make_shared<Lineage>(Creator.Creator);
  Own.Creator = Creator.Family;
  if (!Creator.Children)
    Creator.Children = std::make_shared<TaskSet>();
  New.Members.push_back(Creator.Children);
  if (Own.Group)
    New.Members.push_back(Own.Group);
  for (const auto &Set : New.Members)
    ++Set->Open;
  ++Own.Crew.Tasks.Open;
}

static void begin(Task &New, unsigned Seat) {
  New.Own->Number = Seat;
  New.Own->Crew.Seats[Seat].Tasks.push_back(New.Own.get());
  resume(New.Own.get());
  for (const auto &Set : New.After)
    Self->learn(Set->Ends);
  for (Lock *Wanted : New.Exclusions)
    acquire(*Wanted);
}

static void runBody(TaskData *Data) {
  Header &Facts = headerOf(Data);
  Facts.HasBegun = true;
  do {
    Facts.GoesOn = false;
    Data->Entry(0, Data);
  } while (Facts.GoesOn);
}

/// Leaves the task's last state in \p End.
static void finish(Task &Done, Clock &End) {
  if ((headerOf(Done.Data).Flags & HasDestructors) != 0)
    Done.Data->Destroy(0, Done.Data);
  finishReductions();
  for (Lock *Held : Done.Exclusions)
    release(*Held);
  Self->publish(End);
  Team &Crew = Self->Crew;
  auto Leave = [&](TaskSet &Set) {
    Set.Ends.join(End);
    --Set.Open;
  };
  for (const auto &Set : Done.Members)
    Leave(*Set);
  Leave(Crew.Tasks);
  std::erase(Crew.Seats[Self->Number].Tasks, Self);
  std::free(&headerOf(Done.Data));
  resume(Self->Enclosing);
  Done.Own.reset();
}

static void beginUndeferred(Task &New) {
  pauseUntil(Pause::ForTasks, [&] { return mayBegin(New); });
  create(New, /*Enclosed=*/true);
  begin(New, Self->Number);
}

static void endUndeferred(Task &Done) {
  Clock End;
  finish(Done, End);
  Self->learn(End);
}

/// A thread may run a task at a barrier, or while a forebear of it waits.
static std::optional<unsigned> idleSeat(const Executor &New) {
  const Team &Crew = New.Crew;
  for (unsigned Step = 0; Step < Crew.size(); ++Step) {
    unsigned Number = (New.Who.Number + Step) % Crew.size();
    const Executor &Top = *Crew.Seats[Number].Tasks.back();
    if (Top.Paused == Pause::AtBarrier)
      return Number;
    if (Top.Paused == Pause::ForTasks)
      for (const Lineage *Above = New.Creator.get(); Above;
           Above = Above->Creator.get())
        if (Above == Top.Family.get())
          return Number;
  }
  return std::nullopt;
}

static void spawn(TaskData *Data, std::span<const DependItem> Items) {
  auto New = std::make_shared<Task>(Data);
  const Header Facts = headerOf(Data);
  addDependences(*New, Items, /*Joins=*/true);
  if ((Self->threads() == 1 && !Facts.IsTarget) || Self->Settings.IsFinal) {
    beginUndeferred(*New);
    runBody(Data);
    return endUndeferred(*New);
  }
  noteParallel(Facts.Site);
  // A target task runs beside its creator even in a team of one. Nothing says
  // when it is known to be over.
  static bool HasTargetTasks = false;
  if (Facts.IsTarget && !std::exchange(HasTargetTasks, true))
    raiseConcurrency();
  // The other threads may have nothing to do but tasks.
  for (size_t Turns = Fibers.size();
       Turns > 0 && Self->threads() > 1 &&
       !std::ranges::all_of(Self->Crew.Seats, &Team::Seat::HasStarted);
       --Turns)
    yield();
  create(*New, /*Enclosed=*/false);
  bool Waits =
      mayBegin(*New) ? !idleSeat(*New->Own) : Fibers.size() >= FiberLimit;
  Fiber &Runner = startFiber([New] {
    resume(New->Own.get());
    waitUntil([&] { return mayBegin(*New) && idleSeat(*New->Own); });
    begin(*New, *idleSeat(*Self));
    runBody(New->Data);
    Clock End;
    finish(*New, End);
  });
  Self->Paused = Waits ? Pause::ForTasks : Pause::None;
  if (mayBegin(*New))
    switchTo(Runner);
  if (Waits)
    pauseUntil(Pause::ForTasks, [&] { return !New->Own; });
}

static void waitFor(const TaskSet &Set) {
  pauseUntil(Pause::ForTasks, [&] { return Set.Open == 0; });
  Self->learn(Set.Ends);
}

void beginTaskGroup() {
  Self->Group = std::make_shared<TaskSet>(TaskSet{.Outer = Self->Group});
}

void endTaskGroup() {
  std::shared_ptr<TaskSet> Ended = Self->Group;
  waitFor(*Ended);
  Self->Group = Ended->Outer;
  traceStretch();
  if (Ended->Reduced)
    combineReductions(*Ended->Reduced);
}

extern "C" {
TaskData *__kmpc_omp_task_alloc(void *, int, int Flags, size_t Size,
                                size_t SharedSize,
                                int (*Entry)(int, TaskData *)) {
  if ((Flags & Detachable) != 0)
    stop(Stop::Unsupported, "the 'detach' clause");
  Size = (Size + alignof(void *) - 1) & -alignof(void *);
  TaskData *Data =
      allocate({.Size = Size + SharedSize, .Flags = Flags, .Site = __apb_site});
  *Data = {reinterpret_cast<char *>(Data) + Size, Entry};
  return Data;
}

TaskData *__kmpc_omp_target_task_alloc(void *Where, int Thread, int Flags,
                                       size_t Size, size_t SharedSize,
                                       int (*Entry)(int, TaskData *)) {
  TaskData *Data =
      __kmpc_omp_task_alloc(Where, Thread, Flags, Size, SharedSize, Entry);
  headerOf(Data).IsTarget = true;
  return Data;
}

int __kmpc_omp_task(void *, int, TaskData *Data) {
  if (headerOf(Data).HasBegun)
    headerOf(Data).GoesOn = true;
  else
    spawn(Data, {});
  return 0;
}

int __kmpc_omp_task_with_deps(void *, int, TaskData *Data, int Count,
                              const DependItem *Items) {
  spawn(Data, {Items, Items + Count});
  return 0;
}

int __kmpc_omp_reg_task_with_affinity() { return 0; }

void __kmpc_omp_task_begin_if0(void *, int, TaskData *Data) {
  headerOf(Data).HasBegun = true;
  beginUndeferred(Undeferred[Data] = {Data});
}

void __kmpc_omp_task_complete_if0(void *, int, TaskData *Data) {
  if (headerOf(Data).GoesOn)
    runBody(Data);
  endUndeferred(Undeferred.extract(Data).mapped());
}

int __kmpc_omp_taskwait() {
  if (Self->Children)
    waitFor(*Self->Children);
  Self->Dependences.clear();
  traceStretch();
  return 0;
}

void __kmpc_omp_taskwait_deps_51(void *, int, int Count,
                                 const DependItem *Items, int, void *,
                                 int DoesNotWait) {
  if (DoesNotWait != 0 && Self->threads() > 1)
    stop(Stop::Unsupported, "'taskwait' with 'nowait'");
  Task Empty;
  addDependences(Empty, {Items, Items + Count}, /*Joins=*/false);
  for (const auto &Set : Empty.After)
    waitFor(*Set);
  traceStretch();
}

int __kmpc_omp_taskyield() {
  yield();
  return 0;
}

void __kmpc_taskgroup() { beginTaskGroup(); }
void __kmpc_end_taskgroup() { endTaskGroup(); }

/// Clang puts the task group around it. \p First and \p Last lie in \p Pattern.
void __kmpc_taskloop(void *, int, TaskData *Pattern, int Defers,
                     uint64_t *First, uint64_t *Last, int64_t, int, int Clause,
                     uint64_t Argument,
                     void (*Fill)(TaskData *, TaskData *, int)) {
  constexpr int Grainsize = 1, NumTasks = 2;
  uint64_t Count =
      static_cast<int64_t>(*Last - *First) < 0 ? 0 : *Last - *First + 1;
  uint64_t Parts = Clause == NumTasks ? Argument
                   : Clause == Grainsize
                       ? Count / std::max<uint64_t>(Argument, 1)
                       : TasksOfLoop + Seed;
  Parts = std::min(std::max<uint64_t>(Parts, 1), Count);
  Header Facts = headerOf(Pattern);
  Facts.IsChunk = Parts > 1;
  for (uint64_t Part = 0, Begin = *First; Part < Parts; ++Part) {
    TaskData *Data = allocate(Facts);
    std::memcpy(Data, Pattern, Facts.Size);
    auto Moved = [&]<typename T>(T *Member) {
      return reinterpret_cast<T *>(reinterpret_cast<char *>(Data) +
                                   (reinterpret_cast<char *>(Member) -
                                    reinterpret_cast<char *>(Pattern)));
    };
    Data->Shared = Moved(Pattern->Shared);
    *Moved(First) = Begin;
    Begin += (Count / Parts) + (Part < Count % Parts ? 1 : 0);
    *Moved(Last) = Begin - 1;
    if (Fill)
      Fill(Data, Pattern, Part + 1 == Parts ? 1 : 0);
    bool WasFinal = std::exchange(Self->Settings.IsFinal,
                                  Self->Settings.IsFinal || Defers == 0);
    spawn(Data, {});
    Self->Settings.IsFinal = WasFinal;
  }
  if ((Facts.Flags & HasDestructors) != 0)
    Pattern->Destroy(0, Pattern);
  std::free(&headerOf(Pattern));
}

void __kmpc_taskloop_5(void *Where, int Thread, TaskData *Pattern, int Defers,
                       uint64_t *First, uint64_t *Last, int64_t Step,
                       int NoGroup, int Clause, uint64_t Argument, int,
                       void (*Fill)(TaskData *, TaskData *, int)) {
  __kmpc_taskloop(Where, Thread, Pattern, Defers, First, Last, Step, NoGroup,
                  Clause, Argument, Fill);
}
}

} // namespace apb::check
