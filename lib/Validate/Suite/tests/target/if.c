// With a false condition, the region runs on the host.
// standard: OpenMP 4.5
// section: 2.14.5
// cross-check: if (opaque(0)) =>

#include "validate.h"

static void Test(void) {
  int is_host = 0;
  REQUIRE_DEVICE_MEMORY(is_host);
#pragma omp target if (opaque(0)) map(tofrom : is_host)
  is_host = omp_is_initial_device();
  EXPECT(is_host);
}
