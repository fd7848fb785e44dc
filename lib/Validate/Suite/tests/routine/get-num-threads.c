// omp_get_num_threads gives the team's size, and 1 outside.
// standard: OpenMP 2.0
// section: 3.2.2
// cross-check: num_threads(3) => if (0)

#include "validate.h"

static void Test(void) {
  EXPECT(omp_get_num_threads() == 1);
#pragma omp parallel num_threads(3)
  EXPECT(omp_get_num_threads() == 3);
}
