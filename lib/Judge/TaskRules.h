// Classifies the calls that either side runs as tasks, taking the reference to
// be right.

#ifndef APB_LIB_JUDGE_TASKRULES_H
#define APB_LIB_JUDGE_TASKRULES_H

#include "apb/Judge/Judgement.h"

namespace apb::judge {

/// The reference's calls in order, then the tasks that only the candidate has.
/// Empty unless both snapshots list their calls.
std::vector<Judgement> compareTasks(const Snapshot &Reference,
                                    const Snapshot &Candidate);

} // namespace apb::judge

#endif
