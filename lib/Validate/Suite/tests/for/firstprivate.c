// Each thread's copy starts with the original's value.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => private(x)
// variant combined: #pragma omp parallel => ;; omp for => omp parallel for

#include "validate.h"

static void Test(void) {
  int start = fresh(), x = start;
#pragma omp parallel
#pragma omp for schedule(static) firstprivate(x)
  for (int i = 0; i < N; i++) {
    EXPECT(PEEK(x) >= start && PEEK(x) <= start + i);
    PEEK(x) = start + i + 1;
  }
  EXPECT(x == start);
}
