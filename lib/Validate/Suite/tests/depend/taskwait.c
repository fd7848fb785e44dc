// taskwait with a dependence waits for the task that it names.
// standard: OpenMP 5.0
// section: 2.19.5
// cross-check: #pragma omp taskwait depend(in : x) =>
// variant undeferred: #pragma omp taskwait depend(in : x) => #pragma omp task if (0) depend(in : x) ;; OpenMP 5.0 => OpenMP 4.0 ;; 2.19.5 => 2.19.11 ;; taskwait with => An undeferred task with

#include "validate.h"

static void Test(void) {
  int x = 0, passed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : x)
    {
      linger(&passed, 1);
      bump(&x);
    }
#pragma omp taskwait depend(in : x)
    EXPECT(load(&x) == 1);
    bump(&passed);
  }
}
