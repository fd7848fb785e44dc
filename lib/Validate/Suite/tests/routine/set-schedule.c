// omp_set_schedule sets what schedule(runtime) does, which omp_get_schedule tells.
// standard: OpenMP 3.0
// section: 3.2.11
// cross-check: omp_set_schedule(omp_sched_static, 5); =>

#include "validate.h"

static void Test(void) {
  omp_sched_t kind;
  int chunk = 0;
  omp_set_schedule(omp_sched_static, 5);
  omp_get_schedule(&kind, &chunk);
  EXPECT((kind & 0xff) == omp_sched_static && chunk == 5);
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < N; i++)
    EXPECT(me() == i / 5 % team());
}
