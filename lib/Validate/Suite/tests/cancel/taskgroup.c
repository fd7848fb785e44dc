// The task that cancels its group ends.
// standard: OpenMP 4.0
// section: 2.20.1
// cross-check: #pragma omp cancel taskgroup =>
// environment: OMP_CANCELLATION=true

#include "validate.h"

static void Test(void) {
  int went_on = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup
#pragma omp task
  {
#pragma omp cancel taskgroup
    bump(&went_on);
  }
  EXPECT(went_on == 0);
}
