// The original gets the value that the last iteration left in its copy.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant combined: #pragma omp parallel => ;; omp for => omp parallel for

#include "validate.h"

static void Test(void) {
  int x = -1, n = team();
#pragma omp parallel
#pragma omp for schedule(static, 1) lastprivate(x)
  for (int i = 0; i < n; i++) {
    PEEK(x) = i;
    meet(n);
    EXPECT(PEEK(x) == i);
  }
  EXPECT(x == n - 1);
}
