// Joins the snapshots of several versions of one source into one reference.

#ifndef APB_JUDGE_MERGE_H
#define APB_JUDGE_MERGE_H

#include "apb/Snapshot/Snapshot.h"

namespace apb::judge {

struct Merged {
  Snapshot Result;
  /// The parallel loops of the second snapshot that the first does not have.
  std::vector<snapshot::Loop> LeftOut;
};

/// The loops of \p First. Those that it leaves sequential take the directive
/// and clauses that \p Second gives them.
Merged merge(const Snapshot &First, const Snapshot &Second);

} // namespace apb::judge

#endif
