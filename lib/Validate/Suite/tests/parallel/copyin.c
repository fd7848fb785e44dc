// copyin gives each thread's copy the value of thread 0's.
// standard: OpenMP 2.0
// section: 2.21.6.1
// cross-check: copyin(Mine) =>
// variant for: #pragma omp parallel => #pragma omp parallel for schedule(static, 1)

#include "validate.h"

static int Mine;
#pragma omp threadprivate(Mine)

static void Test(void) {
  int start = fresh();
  Mine = start;
#pragma omp parallel copyin(Mine)
  for (int i = 0; i < N; i++)
    EXPECT(Mine == start);
}
