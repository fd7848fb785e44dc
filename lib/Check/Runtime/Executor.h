// OpenMP's tasks, implicit and explicit, and what each is ordered after.
//
// An executor runs one logical thread at a time: itself, or an iteration of a
// loop that it has a share of. Its logical clock leaves out its other
// iterations, since another thread might have run them. Its physical clock has
// them.

#ifndef APB_LIB_CHECK_RUNTIME_EXECUTOR_H
#define APB_LIB_CHECK_RUNTIME_EXECUTOR_H

#include "Clock.h"
#include "Fibers.h"
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>

namespace apb::check {

struct Lock;
struct Reductions;
using StrandID = uint64_t;

/// Tasks that something waits for.
struct TaskSet {
  unsigned Open = 0;
  /// The ends of those that have ended.
  Clock Ends;
  /// For a task group.
  std::shared_ptr<TaskSet> Outer;
  std::shared_ptr<Reductions> Reduced;
};

struct Lineage {
  std::shared_ptr<Lineage> Creator;
};

/// What outlasts a parallel region of one thread.
struct ThreadData {
  /// By the address of a `threadprivate` or thread-local variable.
  std::unordered_map<const void *, void *> Copies;
  /// The other threads of the teams that it starts.
  std::map<unsigned, ThreadData> Workers;
};

struct Team {
  struct Seat {
    /// The tasks that this thread has begun. Only the last may run.
    std::vector<Executor *> Tasks;
    ThreadData *Data = nullptr;
    bool HasStarted = false;
  };
  /// An `ordered` loop.
  struct Turns {
    uint64_t Next = 0;
    Clock Passed;
    std::map<std::vector<int64_t>, Clock> Posted;
    unsigned Finished = 0;
  };

  std::vector<Seat> Seats;
  /// Whether its members are the teams of a league.
  bool IsLeague = false;
  /// The task that started it.
  Executor *Starter = nullptr;
  uint64_t Serial = 0;
  /// How many members are at a barrier, and how many have ended.
  unsigned Arrived = 0, Ended = 0;
  unsigned Barriers = 0, Singles = 0;
  /// At the barrier in progress, and the one before.
  Clock Gathered, Passed;
  TaskSet Tasks;
  /// By the number of the loop.
  std::map<unsigned, Turns> Ordered;
  void *Broadcast = nullptr;

  unsigned size() const { return Seats.size(); }
};

/// A loop or `single` that an executor is in.
struct Level {
  /// Whether its iterations might be other threads', or other SIMD lanes'.
  bool Shares = false, Lanes = false;
  /// Whether they are one chunk of a size that the program has chosen.
  bool IsChunk = false;
  /// As Share::IsScattered.
  bool Skips = false;
  unsigned Flags = 0;
  uint64_t SafeLength = 0;
  /// The executor's state before it.
  Identity Outside;
  StrandID OutsideParent = 0;
  Clock Base;
  Stamp Start = 0;
  /// What its finished iterations came to know, and whether this one has any.
  Clock Joined;
  bool HasLearnt = false;
};

/// An executor's share of a worksharing loop.
struct Share {
  /// Whether the runtime has just handed out iterations.
  bool IsNew = false;
  bool IsChunk = false;
  /// Set if each thread goes over all iterations, and skips those of others.
  bool IsScattered = false;
  unsigned Flags = 0;
  /// How many loops it has begun.
  unsigned Loops = 0;
  int64_t First = 0;
  uint64_t Count = 0, Chunk = 1;
  /// For a dynamic schedule: the next chunk to consider, and the iteration.
  uint64_t NextChunk = 0, Iteration = 0;
  bool IsOrdered = false;
  /// For `ordered(n)`: the lengths of the loops.
  std::vector<int64_t> Lengths;
};

/// The settings that a task inherits.
struct Controls {
  unsigned Threads = 0, ThreadLimit = 0, Teams = 0;
  unsigned Depth = 0, ActiveDepth = 0, MostActive = 255;
  unsigned TeamNumber = 0, LeagueSize = 1;
  bool IsFinal = false;
  std::pair<int, int> Schedule = {2, 1};
  /// Locks exclude only the threads of one contention group.
  const void *Group = nullptr;
};

struct Executor {
  /// Starts after what \p Parent has done. If that waits for it meanwhile, it
  /// is \p Enclosed. \p Parent is null for the program itself.
  Executor(Executor *Parent, Identity Who, Team &Crew, unsigned Number,
           bool Enclosed);
  ~Executor();
  Executor(const Executor &) = delete;
  Executor &operator=(const Executor &) = delete;

  bool knows(Stamp When) const {
    return When - Since <= Line.Now - Since || Known.contains(When);
  }
  void learn(const Clock &Other);
  /// Adds all that it has done so far to \p To.
  void publish(Clock &To, bool Physically = true);
  /// From now on it may depend on which thread it is.
  void becomeAware();
  /// The size of the team that worksharing binds to.
  unsigned threads() const { return Crew.IsLeague ? 1 : Crew.size(); }
  unsigned threadNumber() const { return Crew.IsLeague ? 0 : Number; }

  void beginLevel(Level New, Role Is, uint32_t Site);
  void nextIteration();
  void endLevel();

  const uint64_t Serial;
  Executor *const Enclosing;
  Team &Crew;
  unsigned Number;
  /// The logical thread that it is running, and the one that started that.
  Identity Who;
  StrandID Parent = 0;
  /// Its creator's place among the team's tasks; and its own, once it creates
  /// one.
  std::shared_ptr<Lineage> Creator, Family;
  Controls Settings;
  bool OnDevice = false;
  /// Whether it has asked which thread it is, and whether it has learnt
  /// something from another. Either lets it choose other memory than the others
  /// do.
  bool IsAware = false, IsInformed = false;
  /// Whether it is adding its part of a reduction.
  bool IsCombining = false;
  /// Whether its atomic write is part of a read-modify-write.
  bool IsExchanging = false;
  enum class Pause : uint8_t { None, ForTasks, AtBarrier } Paused = Pause::None;
  uint32_t WaitsAt = 0;

  Timeline &Line;
  /// It knows its timeline from here on.
  Stamp Since;
  Clock Known;
  /// Its iterations of loops that no barrier has followed yet.
  Clock Ran;
  std::vector<Level> Levels;
  Share Given;
  /// The start of the iteration that it ran last, if others might have run it.
  Stamp LastIteration = 0;
  unsigned Singles = 0;
  /// The clauses of the next region.
  Controls Asked;

  std::vector<Lock *> Held;
  uint32_t Lockset = 0;
  uint64_t Publications = 0;
  /// At its last release fence; and what an acquire fence would give it.
  Clock Fenced, Seen;

  /// For each address: the last tasks that named it in `depend`, and how, and
  /// those before them.
  struct Dependence {
    std::shared_ptr<TaskSet> Last, Before;
    uint8_t Kind = 0;
  };
  std::unordered_map<uintptr_t, Dependence> Dependences;
  std::shared_ptr<TaskSet> Children, Group;

  /// For the trace: the running unit, the last that was not an iteration, the
  /// parent of those, and that of its tasks.
  uint32_t Unit = 0, Segment = 0, Outer = 0, Scope = 0;
  /// The innermost `if (APB_ND)` that it is in.
  uint32_t Choice = 0;
};

extern Executor *Self;
/// How many constructs have several logical threads at the moment.
extern unsigned Concurrency;
/// Whether an access needs more than a look at its page.
extern bool IsWatched;

/// Makes \p Next the running executor; null is none.
void resume(Executor *Next);
void raiseConcurrency();
void lowerConcurrency();

/// All that exist.
const std::vector<Executor *> &executors();

} // namespace apb::check

#endif
