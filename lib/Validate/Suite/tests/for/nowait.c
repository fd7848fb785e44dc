// With nowait, a thread leaves while another is still in the loop.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: nowait =>

#include "validate.h"

static void Test(void) {
  int passed = 0;
#pragma omp parallel num_threads(2)
  {
#pragma omp for schedule(static, 1) nowait
    for (int i = 0; i < 2; i++)
      if (i == 0)
        EXPECT(await(&passed, 1));
    bump(&passed);
  }
}
