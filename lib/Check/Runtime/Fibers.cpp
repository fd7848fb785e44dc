#include "Fibers.h"
#include "Strands.h"
#include <cerrno>
#include <deque>
#include <sys/mman.h>
#include <ucontext.h>

namespace apb::check {

/// Only the pages in use take memory.
static constexpr size_t StackSize = size_t{256} << 20, GuardSize = 1 << 16;
/// A program that is known to be wrong may never end.
static constexpr unsigned TurnsAfterFinding = 100'000;

static Fiber First{.HasRun = true};
static std::vector<Fiber *> Idle;
Fiber *ThisFiber = &First;
std::vector<Fiber *> Fibers = {&First};

uint64_t scramble(uint64_t Key) {
  Key = (Key ^ (Key >> 31)) * 0x9E3779B97F4A7C15;
  Key = (Key ^ (Key >> 29)) * 0xD6E8FEB86659FD93;
  return Key ^ (Key >> 32);
}

uint64_t draw() {
  static uint64_t Draws = 0;
  return scramble((Seed << 40) + ++Draws);
}

static bool canRun(const Fiber &Other) {
  return !Other.Ready || (*Other.Ready)();
}

/// Seed 0 goes round, seed 1 goes round backwards, and the others draw lots.
static Fiber *nextFiber(size_t Position) {
  size_t Count = Fibers.size();
  size_t Start = Seed < 2 ? Position : draw() % Count;
  for (size_t Step = 1; Step <= Count; ++Step)
    if (Fiber *Next =
            Fibers[(Seed == 1 ? Start + Count - Step : Start + Step) % Count];
        Next != ThisFiber && canRun(*Next))
      return Next;
  return nullptr;
}

static size_t position() {
  return std::ranges::find(Fibers, ThisFiber) - Fibers.begin();
}

[[noreturn]] static void reportDeadlock() {
  ThisFiber->Running = Self;
  Finding &Found = finding(findingFor(Fault::Deadlock, 0, 0));
  for (const Fiber *Stuck : Fibers)
    if (Stuck->Running)
      Found.Parties.push_back(
          {tagOf(Stuck->Running->WaitsAt, 0), pathOf(*Stuck->Running)});
  stop(Stop::Enough);
}

static void runJobs() {
  for (;;) {
    Fiber &Own = *ThisFiber;
    Own.Job();
    Own.Job = nullptr;
    Self = nullptr;
    Fiber *Next =
        Own.Starter != &Own && Own.Starter->Running && canRun(*Own.Starter)
            ? Own.Starter
            : nextFiber(position());
    std::erase(Fibers, &Own);
    Idle.push_back(&Own);
    if (!Next)
      reportDeadlock();
    switchTo(*Next);
  }
}

Fiber &startFiber(std::function<void()> Job) {
  static std::deque<Fiber> All;
  if (Idle.empty()) {
    void *Stack = mmap(nullptr, StackSize, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Stack == MAP_FAILED || mprotect(Stack, GuardSize, PROT_NONE) != 0)
      stop(Stop::Unsupported, "so many threads and nested tasks at once");
    Idle.push_back(
        &All.emplace_back(Fiber{.Stack = static_cast<char *>(Stack)}));
  }
  Fiber &New = *Idle.back();
  Idle.pop_back();
  New.Job = std::move(Job);
  New.Variables.clear();
  New.Starter = ThisFiber;
  New.Inherited = ThisFiber->Variables.size();
  Fibers.push_back(&New);
  return New;
}

[[noreturn]] static void enter(Fiber &Next) {
  if (Next.HasRun)
    _longjmp(Next.Registers, 1);
  Next.HasRun = true;
  static ucontext_t Start;
  getcontext(&Start);
  // Stacks that start at different offsets do not compete for cache sets.
  Start.uc_stack = {.ss_sp = Next.Stack,
                    .ss_size = StackSize - (Fibers.size() % 64 * 1088)};
  makecontext(&Start, runJobs, 0);
  setcontext(&Start);
  std::abort();
}

// swapcontext would make a system call each time.
void switchTo(Fiber &Next) {
  int Error = errno;
  uint32_t Site = __apb_site;
  Fiber &Own = *ThisFiber;
  Own.Running = Self;
  ThisFiber = &Next;
  resume(Next.Running);
  if (_setjmp(Own.Registers) == 0)
    enter(Next);
  errno = Error;
  __apb_site = Site;
}

void yield() {
  static unsigned Turns = 0;
  Fiber *Next = nextFiber(position());
  if (!Next)
    return;
  if (hasFindings() && ++Turns > TurnsAfterFinding)
    stop(Stop::Enough);
  switchTo(*Next);
}

void mayYield() {
  if (Fibers.size() == 1)
    return;
  ScheduleMatters = true;
  if (Seed < 2 || draw() % (2 + (Seed % 3)) == 0)
    yield();
}

void waitUntil(const std::function<bool()> &Ready) {
  if (Self)
    Self->WaitsAt = __apb_site;
  while (!Ready()) {
    ThisFiber->Ready = &Ready;
    Fiber *Next = nextFiber(position());
    if (!Next)
      reportDeadlock();
    switchTo(*Next);
  }
  ThisFiber->Ready = nullptr;
}

} // namespace apb::check
