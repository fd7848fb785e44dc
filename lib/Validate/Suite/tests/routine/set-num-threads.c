// omp_set_num_threads sets the size of later teams, which omp_get_max_threads tells.
// standard: OpenMP 2.0
// section: 3.2.1
// cross-check: omp_set_num_threads(size); =>

#include "validate.h"

static void Test(void) {
  for (int size = 2; size <= 3; size++) {
    int runs = 0;
    omp_set_num_threads(size);
#pragma omp parallel
    bump(&runs);
    EXPECT(runs == size && omp_get_max_threads() == size);
  }
}
