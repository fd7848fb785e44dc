// Data stays on the device between kernels, and comes back at the end.
// standard: OpenMP 4.0
// section: 2.14.2
// cross-check: map(tofrom : a) => map(to : a)

#include "validate.h"

static void Test(void) {
  int a[2] = {1, 0};
#pragma omp target data map(tofrom : a)
  {
#pragma omp target
    a[1] = a[0] + 1;
#pragma omp target
    a[1] *= 3;
  }
  EXPECT(a[1] == 6);
}
