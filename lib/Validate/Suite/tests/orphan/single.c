// One thread of the caller's team runs a callee's block.
// standard: OpenMP 2.0
// section: 2.10.2
// cross-check: #pragma omp single =>
// variant sections: #pragma omp single => #pragma omp sections ;; 2.10.2 => 2.10.1

#include "validate.h"

static void Work(int *runs) {
#pragma omp single
  {
    bump(runs);
  }
}

static void Test(void) {
  int runs = 0;
#pragma omp parallel
  Work(&runs);
  EXPECT(runs == 1);
}
