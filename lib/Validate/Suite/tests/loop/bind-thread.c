// Bound to the thread, each thread runs all iterations.
// standard: OpenMP 5.0
// section: 2.11.7
// cross-check: bind(thread) => bind(parallel)

#include "validate.h"

static void Test(void) {
  int runs[N] = {0};
#pragma omp parallel
  {
#pragma omp loop bind(thread)
    for (int i = 0; i < N; i++)
      bump(&runs[i]);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == team());
}
