// No thread passes before all have come.
// standard: OpenMP 2.0
// section: 2.19.2
// cross-check: #pragma omp barrier =>

#include "validate.h"

static void Test(void) {
  int near = 0, passed = 0;
#pragma omp parallel
  {
    bump(&near);
    if (me() == 0 && await(&near, team()))
      EXPECT(!linger(&passed, 1));
#pragma omp barrier
    bump(&passed);
  }
}
