// The original gets the last iteration's value.
// standard: OpenMP 4.5
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant simd: taskloop => taskloop simd

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop lastprivate(x) num_tasks(5)
  for (int i = 0; i < N; i++)
    x = 2 * i;
  EXPECT(x == 2 * (N - 1));
}
