// Finds, for each loop of a reference, the same loop in a candidate that may
// have been reformatted, and may have gained, lost, copied or moved loops.

#ifndef APB_LIB_JUDGE_MATCHING_H
#define APB_LIB_JUDGE_MATCHING_H

#include "Side.h"
#include "llvm/ADT/SmallVector.h"

namespace apb::judge {

struct Matching {
  /// For each loop of the reference: its partner, then further copies or parts
  /// of it, and the loops that step over its tiles.
  std::vector<llvm::SmallVector<const Node *, 1>> Partners;
  /// The candidate's other loops.
  std::vector<const Node *> Added;
};

Matching match(const Side &Reference, const Side &Candidate);

} // namespace apb::judge

#endif
