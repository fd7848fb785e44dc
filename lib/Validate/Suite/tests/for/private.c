// Each thread has a copy of its own, and the original keeps its value.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(x) =>
// variant combined: #pragma omp parallel => ;; omp for => omp parallel for

#include "validate.h"

static void Test(void) {
  int x = -1, n = team();
#pragma omp parallel
#pragma omp for schedule(static, 1) private(x)
  for (int i = 0; i < n; i++) {
    PEEK(x) = i;
    meet(n);
    EXPECT(PEEK(x) == i);
  }
  EXPECT(x == -1);
}
