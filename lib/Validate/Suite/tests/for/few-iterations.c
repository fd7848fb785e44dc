// Loops with no iterations, or fewer than threads, run just those.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: #pragma omp for =>

#include "validate.h"

static void Test(void) {
  for (int count = -1; count < 3; count++) {
    int runs = 0;
#pragma omp parallel
    {
#pragma omp for
      for (int i = 0; i < count; i++)
        bump(&runs);
    }
    EXPECT(runs == (count > 0 ? count : 0));
  }
}
