// With a false condition, nothing is mapped.
// standard: OpenMP 4.5
// section: 2.14.2
// cross-check: if (opaque(0)) =>

#include "validate.h"

static void Test(void) {
  int a[2] = {0};
  REQUIRE_DEVICE_MEMORY(a);
#pragma omp target data map(to : a) if (opaque(0))
  EXPECT(!omp_target_is_present(a, omp_get_default_device()));
}
