// A region beyond the allowed active levels gets one thread.
// standard: OpenMP 3.0
// section: 3.2.15
// cross-check: omp_set_max_active_levels(1); =>
// environment: OMP_MAX_ACTIVE_LEVELS=2

#include "validate.h"

static void Test(void) {
  int runs = 0;
  omp_set_max_active_levels(1);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(2)
  bump(&runs);
  EXPECT(runs == 2 && omp_get_max_active_levels() == 1);
}
