// Sections use copies, and the original keeps its value.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(x) =>
// variant combined: #pragma omp parallel => ;; omp sections => omp parallel sections

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
#pragma omp sections private(x)
  {
    PEEK(x) = 1;
#pragma omp section
    PEEK(x) = 2;
  }
  EXPECT(x == -1);
}
