// schedule(runtime) follows OMP_SCHEDULE.
// standard: OpenMP 2.0
// section: 6.1
// cross-check: schedule(runtime) => schedule(static)
// environment: OMP_SCHEDULE=static,3

#include "validate.h"

static void Test(void) {
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < N; i++)
    EXPECT(me() == i / 3 % team());
}
