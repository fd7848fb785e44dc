// A pointer can be the index.
// standard: OpenMP 3.0
// section: 2.11.1
// cross-check: #pragma omp for =>
// variant unequal: p < runs + N => p != runs + N ;; OpenMP 3.0 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  int runs[N] = {0};
#pragma omp parallel
  {
#pragma omp for
    for (int *p = runs; p < runs + N; p++)
      bump(p);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
