// alloc copies nothing back.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: alloc => tofrom
// variant to: alloc => to

#include "validate.h"

static void Test(void) {
  int x[1] = {1};
  REQUIRE_DEVICE_MEMORY(x);
#pragma omp target map(alloc : x)
  x[0] = 2;
  EXPECT(x[0] == 1);
}
