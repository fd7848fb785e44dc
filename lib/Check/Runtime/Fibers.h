// The program's threads take turns on one real thread, so the seed alone
// decides the schedule. They switch where they synchronize or wait.

#ifndef APB_LIB_CHECK_RUNTIME_FIBERS_H
#define APB_LIB_CHECK_RUNTIME_FIBERS_H

#include "Objects.h"
#include <csetjmp>
#include <functional>

namespace apb::check {

struct Executor;

struct Fiber {
  std::jmp_buf Registers;
  /// The lowest address of its stack; null for the program's first.
  char *Stack = nullptr;
  bool HasRun = false;
  std::function<void()> Job;
  /// What it waits for, if anything.
  const std::function<bool()> *Ready = nullptr;
  Executor *Running = nullptr;
  /// The live variables on its stack, oldest first.
  std::vector<Object> Variables;
  /// The fiber that started it, and how many variables that had then.
  Fiber *Starter = nullptr;
  size_t Inherited = 0;
};

extern Fiber *ThisFiber;
/// Those that have a job.
extern std::vector<Fiber *> Fibers;

/// \p Job starts at a later switch.
Fiber &startFiber(std::function<void()> Job);
void switchTo(Fiber &Next);

/// Lets another fiber run, if one can.
void yield();
/// Does so if the schedule says so. Call it before each synchronization.
void mayYield();
/// Reports a deadlock if no fiber can go on.
void waitUntil(const std::function<bool()> &Ready);

/// The next number of the seed's sequence.
uint64_t draw();
uint64_t scramble(uint64_t Key);

} // namespace apb::check

#endif
