// Data is on the device from enter to exit, which brings it back.
// standard: OpenMP 4.5
// section: 2.14.3
// cross-check: map(from : a) => map(release : a)

#include "validate.h"

static void Test(void) {
  int a[2] = {4, 0};
#pragma omp target enter data map(to : a)
#pragma omp target
  a[1] = a[0] + 1;
#pragma omp target exit data map(from : a)
  EXPECT(a[1] == 5);
}
