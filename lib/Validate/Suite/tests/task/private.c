// A task uses a copy, and the original keeps its value.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(x) => shared(x)

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
#pragma omp single
#pragma omp task private(x)
  PEEK(x) = 1;
  EXPECT(x == -1);
}
