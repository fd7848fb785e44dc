// omp_get_level counts all regions, and omp_get_active_level those with a team.
// standard: OpenMP 3.0
// section: 3.2.17
// cross-check: #pragma omp parallel if (0) =>

#include "validate.h"

static void Test(void) {
#pragma omp parallel num_threads(2)
  {
#pragma omp parallel if (0)
    EXPECT(omp_get_level() == 2 && omp_get_active_level() == 1);
  }
}
