// The region uses a copy, and the host's array keeps its values.
// standard: OpenMP 4.5
// section: 2.21.4.3
// cross-check: private(a) =>

#include "validate.h"

static void Test(void) {
  int a[2] = {1, 1};
#pragma omp target private(a)
  PEEK(a[1]) = 2;
  EXPECT(a[1] == 1);
}
