// delete undoes all enters.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: map(delete : a) => map(release : a)

#include "validate.h"

static void Test(void) {
  static int a[2];
  int elsewhere = 0;
  REQUIRE_DEVICE_MEMORY(elsewhere);
#pragma omp target enter data map(alloc : a)
#pragma omp target enter data map(alloc : a)
#pragma omp target exit data map(delete : a)
  EXPECT(!omp_target_is_present(a, omp_get_default_device()));
}
