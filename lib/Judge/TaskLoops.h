// Shows that the dependences of a loop's tasks do not order its iterations, so
// that a parallel loop may take their place.
//
//   for (i = k + 1; i < n; i++)
//     #pragma omp task depend(in : a[k * n + k]) depend(inout : a[i * n + k])

#ifndef APB_LIB_JUDGE_TASKLOOPS_H
#define APB_LIB_JUDGE_TASKLOOPS_H

#include "Side.h"

namespace apb::judge {

/// For a loop of \p Whole whose tasks are all calls. False when in doubt.
bool hasIndependentIterations(const Snapshot &Whole, const Node &Loop);

} // namespace apb::judge

#endif
