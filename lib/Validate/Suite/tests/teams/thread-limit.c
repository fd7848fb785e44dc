// A team has no more threads than thread_limit allows.
// standard: OpenMP 5.0
// section: 2.7
// cross-check: thread_limit(1) => thread_limit(2)

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp teams num_teams(1) thread_limit(1)
#pragma omp parallel num_threads(2)
  bump(&runs);
  EXPECT(runs == 1);
}
