// An update copies its section to the host, and nothing else.
// standard: OpenMP 4.5
// section: 2.14.6
// cross-check: #pragma omp target update from(a[1 : 1]) =>

#include "validate.h"

static void Test(void) {
  int a[3] = {0};
  REQUIRE_DEVICE_MEMORY(a);
#pragma omp target data map(alloc : a)
  {
#pragma omp target
    a[0] = a[1] = a[2] = 7;
#pragma omp target update from(a[1 : 1])
  }
  EXPECT(a[0] == 0 && a[1] == 7 && a[2] == 0);
}
