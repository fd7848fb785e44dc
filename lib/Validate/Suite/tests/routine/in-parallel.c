// omp_in_parallel is true only within an active region.
// standard: OpenMP 2.0
// section: 3.2.5
// cross-check: #pragma omp parallel num_threads(2) =>

#include "validate.h"

static void Test(void) {
  EXPECT(!omp_in_parallel());
#pragma omp parallel num_threads(2)
  EXPECT(omp_in_parallel());
}
