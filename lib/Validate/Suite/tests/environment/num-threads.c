// OMP_NUM_THREADS gives a team size for each level.
// standard: OpenMP 3.1
// section: 6.2
// cross-check: 3,2 => 3
// environment: OMP_NUM_THREADS=3,2

#include "validate.h"

static void Test(void) {
#pragma omp parallel
  EXPECT(omp_get_num_threads() == 3 && omp_get_max_threads() == 2);
}
