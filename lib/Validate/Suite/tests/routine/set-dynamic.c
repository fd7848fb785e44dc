// omp_set_dynamic can turn the adjustment of teams off.
// standard: OpenMP 2.0
// section: 3.2.6
// cross-check: omp_set_dynamic(0); =>
// environment: OMP_DYNAMIC=true

#include "validate.h"

static void Test(void) {
  omp_set_dynamic(0);
  EXPECT(!omp_get_dynamic());
}
