// A cancel does nothing unless OMP_CANCELLATION allows it.
// standard: OpenMP 4.0
// section: 6.11
// cross-check: false => true
// environment: OMP_CANCELLATION=false

#include "validate.h"

static void Test(void) {
  int passed = 0;
#pragma omp parallel
  {
#pragma omp cancel parallel
    bump(&passed);
  }
  EXPECT(passed == team() && !omp_get_cancellation());
}
