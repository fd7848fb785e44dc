// Classifies each loop and task of a candidate against the same in a reference.

#ifndef APB_JUDGE_COMPARE_H
#define APB_JUDGE_COMPARE_H

#include "apb/Judge/Judgement.h"

namespace apb::judge {

enum class RuleSet : uint8_t { APB, AutoParBench };

/// The reference's loops in order, then the parallel loops that only the
/// candidate has, then likewise the calls that are tasks. Safe to call from
/// several threads.
std::vector<Judgement> compare(const Snapshot &Reference,
                               const Snapshot &Candidate, RuleSet Rules);

} // namespace apb::judge

#endif
