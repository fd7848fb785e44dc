// An array that no clause names goes to the device and back.
// standard: OpenMP 4.5
// section: 2.21.7
// cross-check: #pragma omp target => #pragma omp target firstprivate(a)

#include "validate.h"

static void Test(void) {
  int a[2] = {4, 0};
#pragma omp target
  a[1] = a[0] + 1;
  EXPECT(a[1] == 5);
}
