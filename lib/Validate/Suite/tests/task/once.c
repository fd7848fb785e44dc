// Each task runs once, by the end of the region.
// standard: OpenMP 3.0
// section: 2.12.1
// cross-check: #pragma omp single =>
// variant untied: #pragma omp task => #pragma omp task untied
// variant priority: #pragma omp task => #pragma omp task priority(i) ;; OpenMP 3.0 => OpenMP 4.5

#include "validate.h"

static void Test(void) {
  int runs[9] = {0};
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < 9; i++) {
#pragma omp task
    bump(&runs[i]);
  }
  for (int i = 0; i < 9; i++)
    EXPECT(runs[i] == 1);
}
