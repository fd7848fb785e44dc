// The creator goes on only when its child is done.
// standard: OpenMP 3.0
// section: 2.19.5
// cross-check: #pragma omp taskwait =>
// variant barrier: #pragma omp taskwait => #pragma omp barrier ;; #pragma omp single => ;; 2.19.5 => 2.19.2

#include "validate.h"

static void Test(void) {
  int done = 0, passed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task
    {
      linger(&passed, 1);
      bump(&done);
    }
#pragma omp taskwait
    EXPECT(load(&done));
    bump(&passed);
  }
}
