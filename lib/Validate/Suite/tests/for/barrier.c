// No thread leaves the loop before all iterations are done.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: schedule(static, 1) => schedule(static, 1) nowait

#include "validate.h"

static void Test(void) {
  int near = 0, passed = 0;
#pragma omp parallel num_threads(2)
  {
#pragma omp for schedule(static, 1)
    for (int i = 0; i < 2; i++) {
      bump(&near);
      if (i == 0 && await(&near, 2))
        EXPECT(!linger(&passed, 1));
    }
    bump(&passed);
  }
}
