// The copy starts with the original's value.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => private(x)

#include "validate.h"

static void Test(void) {
  int start = fresh(), x = start;
#pragma omp parallel
#pragma omp single firstprivate(x)
  {
    EXPECT(PEEK(x) == start);
    PEEK(x) = -1;
  }
  EXPECT(x == start);
}
