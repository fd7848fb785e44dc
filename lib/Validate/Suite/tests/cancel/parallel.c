// After a cancel, no thread of the region passes the next barrier.
// standard: OpenMP 4.0
// section: 2.20.1
// cross-check: #pragma omp cancel parallel =>
// environment: OMP_CANCELLATION=true

#include "validate.h"

static void Test(void) {
  int passed = 0;
#pragma omp parallel
  {
    if (me() == 0) {
#pragma omp cancel parallel
    }
#pragma omp barrier
    bump(&passed);
  }
  EXPECT(passed == 0);
}
