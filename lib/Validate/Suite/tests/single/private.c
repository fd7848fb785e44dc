// The block uses a copy, and the original keeps its value.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(x) =>

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
#pragma omp single private(x)
  PEEK(x) = 1;
  EXPECT(x == -1);
}
