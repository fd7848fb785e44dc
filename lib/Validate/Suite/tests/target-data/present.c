// A map of data that is already there copies nothing, unless it says always.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: always, =>

#include "validate.h"

static void Test(void) {
  int a[1] = {1}, before = 0, after = 0;
  REQUIRE_DEVICE_MEMORY(a);
#pragma omp target data map(to : a)
  {
    a[0] = 2;
#pragma omp target map(to : a) map(from : before)
    before = a[0];
#pragma omp target map(always, to : a) map(from : after)
    after = a[0];
  }
  EXPECT(before == 1 && after == 2);
}
