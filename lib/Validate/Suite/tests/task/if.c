// With a false condition, the creator waits for the task.
// standard: OpenMP 3.0
// section: 2.12.1
// cross-check: if (opaque(0)) =>

#include "validate.h"

static void Test(void) {
  int done = 0, passed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task if (opaque(0))
    {
      linger(&passed, 1);
      bump(&done);
    }
    EXPECT(load(&done));
    bump(&passed);
  }
}
