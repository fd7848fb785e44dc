// Candidate executions, and the memory models that allow or forbid them.

#ifndef APB_LIB_MIXTEST_EXECUTION_H
#define APB_LIB_MIXTEST_EXECUTION_H

#include "Paths.h"
#include "Relation.h"

namespace apb::mixtest {

/// A fence, or a part of an access that no other access divides.
struct Event {
  const Access *Of = nullptr;
  unsigned Thread = 0;
  /// The access's place in its path.
  unsigned Position = 0;
  uint64_t Address = 0;
  unsigned Size = 0;
  Value Data = 0;
};

/// Initial values are not events: their readers are `Fr` before all writes.
struct Execution {
  std::vector<Event> Events;
  Set R, W, F;
  /// Program order; the same bytes; other threads; one single-copy atomic
  /// access.
  Relation Po, Loc, Ext, Si;
  Relation Rmw, Addr, Data, Ctrl;
  /// Reads-from, coherence order, and from-reads.
  Relation Rf, Co, Fr;

  /// The events that have all of \p Tags.
  Set with(unsigned Tags) const;
};

struct Model {
  llvm::StringLiteral Name;
  /// What it forbids, it also forbids with more of Rf, Co and Fr.
  bool (*Allows)(const Execution &);
};

extern const Model RC11, RC11WithLoadBuffering, TSO, Armv8, RVWMO, RVTSO;
const Model &modelOf(Language In);

/// Whether a consistent C execution has a data race.
bool hasRace(const Execution &X);

/// A search through the executions of a test.
struct Search {
  const Model &Under;
  /// The model is asked only about the outcomes that this accepts.
  llvm::function_ref<bool(const Outcome &)> Wants;
  llvm::function_ref<void(const Outcome &, const Execution &)> Found;
  /// The candidates that may still be tried.
  int64_t &Budget;
  /// Whether to look for executions that run past the bound on loops.
  bool WatchesLoops = false;

  bool LoopsOn = false;
  /// Whether any candidate ran to its end.
  bool Ends = false;
};

inline constexpr int64_t MostCandidates = 20'000'000;

/// Fails with NotModelled.
llvm::Error searchExecutions(const Test &Of,
                             llvm::ArrayRef<const ThreadPaths *> Threads,
                             Search &How);
/// The same, for the test's own threads.
llvm::Error searchExecutions(const Test &Of, Search &How);

} // namespace apb::mixtest

#endif
