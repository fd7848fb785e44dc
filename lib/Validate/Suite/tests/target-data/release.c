// release undoes one of two enters.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: map(release : a) => map(delete : a)

#include "validate.h"

static void Test(void) {
  int a[2] = {0};
  REQUIRE_DEVICE_MEMORY(a);
#pragma omp target enter data map(alloc : a)
#pragma omp target enter data map(alloc : a)
#pragma omp target exit data map(release : a)
  EXPECT(omp_target_is_present(a, omp_get_default_device()));
#pragma omp target exit data map(release : a)
  EXPECT(!omp_target_is_present(a, omp_get_default_device()));
}
