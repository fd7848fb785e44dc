// use_device_ptr gives the address of the device's copy.
// standard: OpenMP 4.5
// section: 2.14.2
// cross-check: use_device_ptr(p) =>

#include "validate.h"

static void Test(void) {
  int a[1] = {1}, *p = a;
  REQUIRE_DEVICE_MEMORY(a);
#pragma omp target data map(tofrom : p[0 : 1]) use_device_ptr(p)
  {
#pragma omp target is_device_ptr(p)
    p[0] += 1;
  }
  EXPECT(a[0] == 2);
}
