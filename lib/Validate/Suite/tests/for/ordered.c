// Ordered regions run in the order of their iterations.
// standard: OpenMP 2.0
// section: 2.19.9
// cross-check: #pragma omp ordered =>
// variant combined: #pragma omp parallel num_threads(2) => ;; omp for => omp parallel for num_threads(2)
// variant dynamic: schedule(static, 1) => schedule(dynamic)
// variant threads: #pragma omp ordered => #pragma omp ordered threads ;; OpenMP 2.0 => OpenMP 4.5

#include "validate.h"

static void Test(void) {
  int near = 0, next = 0;
#pragma omp parallel num_threads(2)
#pragma omp for ordered schedule(static, 1)
  for (int i = 0; i < 4; i++) {
    if (i > 0)
      bump(&near);
    else if (await(&near, 1))
      linger(&next, 1);
#pragma omp ordered
    EXPECT(bump(&next) == i);
  }
}
