// The calls of a source file, and what its `task` directives say about each.
//
//   #pragma omp task shared(a)
//   a = fib(n - 1);
//   b = fib(n - 2);
//   #pragma omp taskwait
//
// The first call is a task, and the second runs beside it.

#ifndef APB_SNAPSHOT_CALLS_H
#define APB_SNAPSHOT_CALLS_H

#include "apb/Snapshot/Clauses.h"

namespace apb::snapshot {

/// Names a call within its function.
struct CallID {
  std::string Callee;
  /// From 1, among the calls of Callee.
  unsigned Ordinal = 0;

  auto operator<=>(const CallID &) const = default;
};

/// An item of a `depend` clause.
struct Dependence {
  /// As in the clause, but "inout" for `out`.
  std::string Kind;
  std::string Item;
  /// Of its first element, as a value in the sense of Expression.
  std::string Address;
  /// The memory that it lies in. Empty if the task does not use that, so that
  /// the item only stands for other memory.
  std::string Variable;

  auto operator<=>(const Dependence &) const = default;
};

/// Memory that a task and later code both use, one of them writing, with no
/// wait or common lock between them. They may use different parts of it.
struct Conflict {
  std::string Variable;
  /// The later code is this call, which may be the task's own in a loop,
  std::optional<CallID> With;
  /// or else this expression. With neither, the function returns.
  std::string Code;
  unsigned Line = 0;

  auto operator<=>(const Conflict &) const = default;
};

struct Task {
  // The roles of the outer variables that it uses.
  std::vector<std::string> Shared;
  std::vector<std::string> FirstPrivate;
  std::vector<std::string> Private;
  /// The variables that it assigns only a copy of, and that later code reads.
  std::vector<std::string> Lost;
  /// The private variables that it reads before it sets them.
  std::vector<std::string> Unset;

  std::vector<Dependence> Dependences;
  /// Of the loops around it, outermost first. Empty unless all are known, and
  /// the addresses of Dependences vary with nothing else.
  std::vector<IndexRange> Ranges;
  std::vector<Conflict> Conflicts;
  /// The lines of the directives that wait for it.
  std::vector<unsigned> WaitLines;

  /// The tests under which it is a task, apart from those that ask for enough
  /// work; empty for always.
  Expression Guard;
  /// Those others.
  std::string CutOff;
  /// No parallel region of the file reaches it.
  bool Orphaned = false;
  /// Each thread of a team makes it.
  bool Replicated = false;
};

/// A call of a function that is not the system's.
struct Call {
  std::string Function;
  CallID ID;
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned EndLine = 0;
  /// As written.
  std::vector<std::string> Arguments;
  /// Set if it lies in a task.
  std::optional<Task> Deferred;
  /// It may run while a task of its function does.
  bool IsBesideTask = false;
  /// It lies in a loop that has a directive.
  bool IsInParallelLoop = false;

  bool isParallel() const { return Deferred || IsBesideTask; }
};

/// The functions that together stand for one recursive function.
struct Copies {
  /// The one that makes the tasks.
  std::string Function;
  /// Its copy without tasks, for below the cut-off; may be empty.
  std::string Sequential;
  /// The one that starts the threads and does nothing else; may be empty.
  std::string Entry;
};

} // namespace apb::snapshot

#endif
