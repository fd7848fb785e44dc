// The verdicts that AutoParBench's checker gives. docs/formats.md lists its
// rules.

#ifndef APB_LIB_JUDGE_AUTOPARBENCHRULES_H
#define APB_LIB_JUDGE_AUTOPARBENCHRULES_H

#include "apb/Judge/Judgement.h"

namespace apb::judge {

/// The reference's loops in order. Those that only the candidate has are left
/// out.
std::vector<Judgement> compareAsAutoParBench(const Snapshot &Reference,
                                             const Snapshot &Candidate);

} // namespace apb::judge

#endif
