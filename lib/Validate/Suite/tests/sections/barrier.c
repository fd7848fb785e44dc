// No thread goes on before all sections are done.
// standard: OpenMP 2.0
// section: 2.10.1
// cross-check: #pragma omp sections => #pragma omp sections nowait
// variant single: #pragma omp sections => #pragma omp single ;; 2.10.1 => 2.10.2

#include "validate.h"

static void Test(void) {
  int near = 0, passed = 0;
#pragma omp parallel num_threads(2)
  {
    bump(&near);
#pragma omp sections
    {
      if (await(&near, 2))
        EXPECT(!linger(&passed, 1));
    }
    bump(&passed);
  }
}
