// Two like static loops give a thread the same iterations, so they need no barrier.
// standard: OpenMP 3.0
// section: 2.11.4
// cross-check: for schedule(static) nowait => for schedule(static, 1) nowait

#include "validate.h"

static void Test(void) {
  int owner[N] = {0};
#pragma omp parallel
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < N; i++)
      owner[i] = me() + 1;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      EXPECT(owner[i] == me() + 1);
  }
}
