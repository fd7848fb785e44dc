// Each thread's copy starts with the original's value.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => private(x)
// variant combined: #pragma omp parallel => ;; omp sections => omp parallel sections

#include "validate.h"

static void Test(void) {
  int start = 2 * fresh(), x = start;
#pragma omp parallel
#pragma omp sections firstprivate(x)
  {
    EXPECT(PEEK(x)++ / 2 == start / 2);
#pragma omp section
    EXPECT(PEEK(x)++ / 2 == start / 2);
  }
  EXPECT(x == start);
}
