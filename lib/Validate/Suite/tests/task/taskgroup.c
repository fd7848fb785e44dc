// A taskgroup also waits for its tasks' children.
// standard: OpenMP 4.0
// section: 2.19.6
// cross-check: #pragma omp taskgroup =>

#include "validate.h"

static void Test(void) {
  int done = 0, passed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp taskgroup
    {
#pragma omp task
      {
#pragma omp task
        {
          linger(&passed, 1);
          bump(&done);
        }
      }
    }
#pragma omp taskwait
    EXPECT(load(&done));
    bump(&passed);
  }
}
