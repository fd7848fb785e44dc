// OpenMP's routines that ask for or change settings, and the runtime's start.

#include "Device.h"
#include "Teams.h"
#include <chrono>
#include <span>
#include <sys/single_threaded.h>

namespace apb::check {

/// The implicit task at the nesting \p Depth around the running one, or null.
static Executor *ancestorAt(int Depth) {
  Executor *Own = Self;
  if (Depth < 0 || std::cmp_greater(Depth, Own->Settings.Depth))
    return nullptr;
  while (std::cmp_greater(Own->Settings.Depth, Depth))
    Own = Own->Crew.Starter;
  return Own;
}

static void *allocate(size_t Size, size_t Alignment) {
  Alignment = std::max(Alignment, alignof(std::max_align_t));
  void *Block =
      Size > 0
          ? std::aligned_alloc(Alignment, (Size + Alignment - 1) & -Alignment)
          : nullptr;
  if (Block)
    addBlock(Block, Size, __apb_site);
  return Block;
}

extern "C" {
void __apb_start(const GlobalFacts *Globals, size_t Count) {
  openLog();
  // Else the C++ library would count references without atomics.
  __libc_single_threaded = 0;
  beginProgram();
  for (const GlobalFacts &Global : std::span(Globals, Count)) {
    addGlobal(Global);
    if ((Global.Flags & GlobalFacts::DeclareTarget) != 0)
      mapForGood(Global.Address, Global.Size);
  }
}

unsigned omp_get_thread_num() {
  Self->becomeAware();
  return Self->threadNumber();
}

unsigned omp_get_team_num() {
  Self->becomeAware();
  return Self->Settings.TeamNumber;
}

int omp_get_ancestor_thread_num(int Depth) {
  Executor *Own = ancestorAt(Depth);
  if (!Own)
    return -1;
  Self->becomeAware();
  Own->becomeAware();
  return static_cast<int>(Own->threadNumber());
}

int omp_get_team_size(int Depth) {
  const Executor *Own = ancestorAt(Depth);
  return Own ? static_cast<int>(Own->threads()) : -1;
}

unsigned omp_get_num_threads() { return Self->threads(); }
void omp_set_num_threads(int Count) {
  Self->Settings.Threads = std::max(Count, 1);
}
unsigned omp_get_max_threads() {
  return Self->Settings.Threads != 0 ? Self->Settings.Threads : usualThreads();
}
unsigned omp_get_num_procs() { return usualThreads(); }
unsigned omp_get_thread_limit() {
  return Self->Settings.ThreadLimit != 0 ? Self->Settings.ThreadLimit
                                         : INT32_MAX;
}
unsigned omp_get_num_teams() { return Self->Settings.LeagueSize; }
void omp_set_num_teams(int Count) { Self->Settings.Teams = Count; }
unsigned omp_get_max_teams() {
  return Self->Settings.Teams != 0 ? Self->Settings.Teams : 3;
}
void omp_set_teams_thread_limit(int Count) {
  Self->Settings.ThreadLimit = Count;
}

int omp_in_parallel() { return Self->Settings.ActiveDepth > 0 ? 1 : 0; }
int omp_in_final() { return Self->Settings.IsFinal ? 1 : 0; }
unsigned omp_get_level() { return Self->Settings.Depth; }
unsigned omp_get_active_level() { return Self->Settings.ActiveDepth; }
void omp_set_max_active_levels(int Depth) { Self->Settings.MostActive = Depth; }
unsigned omp_get_max_active_levels() { return Self->Settings.MostActive; }
unsigned omp_get_supported_active_levels() { return Controls().MostActive; }
void omp_set_nested(int Nests) {
  Self->Settings.MostActive = Nests != 0 ? Controls().MostActive : 1;
}
int omp_get_nested() { return Self->Settings.MostActive > 1 ? 1 : 0; }

// An implementation may leave these as they are.
void omp_set_dynamic() {}
int omp_get_dynamic() { return 0; }
int omp_get_cancellation() { return 0; }
int omp_get_max_task_priority() { return 0; }
int omp_get_proc_bind() { return 0; }
int omp_get_num_places() { return 0; }
int omp_get_place_num() { return -1; }

// Any `schedule(runtime)` is checked as if it were dynamic.
void omp_set_schedule(int Kind, int Chunk) {
  Self->Settings.Schedule = {Kind, Chunk};
}
void omp_get_schedule(int *Kind, int *Chunk) {
  std::tie(*Kind, *Chunk) = Self->Settings.Schedule;
}

int omp_get_num_devices() { return 1; }
int omp_get_default_device() { return Device; }
void omp_set_default_device(int Number) {
  if (Number != Device)
    stop(Stop::Unsupported, "another default device");
}
int omp_get_initial_device() { return Host; }
int omp_get_device_num() { return Self->OnDevice ? Device : Host; }
int omp_is_initial_device() { return Self->OnDevice ? 0 : 1; }

double omp_get_wtime() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}
double omp_get_wtick() { return 1e-9; }

void *omp_alloc(size_t Size) { return allocate(Size, 1); }
void *omp_aligned_alloc(size_t Alignment, size_t Size) {
  return allocate(Size, Alignment);
}
void omp_free(void *Block) { std::free(Block); }
void *__kmpc_alloc(int, size_t Size) { return allocate(Size, 1); }
void *__kmpc_aligned_alloc(int, size_t Alignment, size_t Size) {
  return allocate(Size, Alignment);
}
void __kmpc_free(int, void *Block) { std::free(Block); }

// A thread that sleeps lets the others run, and takes no time.
int __apb_wrap_sched_yield() {
  ScheduleMatters |= Concurrency > 0;
  yield();
  return 0;
}
int __apb_wrap_sleep() { return __apb_wrap_sched_yield(); }
int __apb_wrap_usleep() { return __apb_wrap_sched_yield(); }
int __apb_wrap_nanosleep() { return __apb_wrap_sched_yield(); }

/// The threads last as long as the program.
int __apb_wrap___cxa_thread_atexit() { return 0; }
}

} // namespace apb::check
