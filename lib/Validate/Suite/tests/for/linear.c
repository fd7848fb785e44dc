// Each iteration sees the start plus its number of steps, in whatever order they run.
// standard: OpenMP 4.5
// section: 2.21.4.6
// cross-check: linear(j : 3) => firstprivate(j)
// variant combined: #pragma omp parallel num_threads(2) => ;; omp for => omp parallel for num_threads(2)
// variant variable-step: j : 3 => j : step

#include "validate.h"

static void Test(void) {
  int j = 5, step = opaque(3), later = 0;
#pragma omp parallel num_threads(2)
#pragma omp for schedule(static) linear(j : 3)
  for (int i = 0; i < N; i++) {
    if (i == 0)
      await(&later, 1);
    EXPECT(j == 5 + step * i);
    j += step;
    if (i == N - 1)
      bump(&later);
  }
  EXPECT(j == 5 + step * N);
}
