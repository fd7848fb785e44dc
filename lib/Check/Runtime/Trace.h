// The trace of a run, for NDSeq: each access with those that its value and
// address came from. All of this does nothing unless the mode has TracesOrder.

#ifndef APB_LIB_CHECK_RUNTIME_TRACE_H
#define APB_LIB_CHECK_RUNTIME_TRACE_H

#include "Executor.h"
#include <deque>

namespace apb::check {

/// Events, units and choices are numbered from 1; 0 is none.
struct Event {
  enum class Kind : uint8_t { Join, Read, Write, Renewal };
  enum Flag : uint8_t {
    /// It decides a branch outside any `if (APB_ND)`.
    Steers = 1,
    IsResult = 2,
    /// Other threads may reach its memory.
    IsShared = 4,
    IsExchange = 8,
    /// It reads what another iteration left in a private copy, of the variable
    /// in Value.
    IsCarried = 16
  };
  Kind Is = Kind::Join;
  uint8_t Flags = 0;
  uint32_t Size = 0;
  std::array<uint32_t, 2> Sources{};
  uint32_t Site = 0, Unit = 0, Choice = 0;
  uintptr_t Address = 0;
  /// What a read of up to 8 bytes has seen.
  uint64_t Value = 0;
};

/// What must run without interruption in a sequential run: an iteration, a
/// section, a task, or a thread between two of its constructs. Units nest.
struct Unit {
  uint32_t Parent = 0, Depth = 0;
  /// The unit that the program puts right before it.
  uint32_t Previous = 0;
  Identity Who;
  /// For an iteration: the same for all of one run of the loop.
  uint64_t Loop = 0;
};

/// One run of an `if (APB_ND)`.
struct Choice {
  uint32_t Parent = 0, Site = 0;
  /// What the branches within it depend on.
  uint32_t Steering = 0;
  /// Whether it ended in `break`, `continue`, `return` or `goto`.
  bool Jumps = false;
  /// Whether it could have.
  bool MayJump = false;
};

extern std::deque<Event> Events;
extern std::deque<Unit> Units;
extern std::deque<Choice> Choices;

/// Whether the choice \p Inner is \p Outer, or is nested in it.
inline bool isWithin(uint32_t Inner, uint32_t Outer) {
  while (Inner > Outer)
    Inner = Choices[Inner].Parent;
  return Inner == Outer;
}

/// \p New is started by \p From, which may be null.
void traceStart(Executor &New, Executor *From);
/// The running thread begins an iteration, a section or a `single`.
void traceIteration();
/// It is about to create a task.
void traceSpawn();
/// It goes on after creating a task, or waiting for some.
void traceStretch();
/// It goes on after a barrier or a worksharing construct.
void traceSegment();
/// The focus has its values for now.
void traceResults();
bool isInFocus(uintptr_t Address);
void traceLibraryAtomic(uintptr_t Address, size_t Size, unsigned How);
void renewForTrace(uintptr_t Address, size_t Size);

} // namespace apb::check

#endif
