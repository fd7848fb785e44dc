// The thread that cancels a loop leaves it.
// standard: OpenMP 4.0
// section: 2.20.1
// cross-check: #pragma omp cancel for =>
// environment: OMP_CANCELLATION=true

#include "validate.h"

static void Test(void) {
  int went_on = 0;
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      if (i == 5) {
#pragma omp cancel for
        bump(&went_on);
      }
  }
  EXPECT(went_on == 0);
}
