// A declared function and constant can be used on the device.
// standard: OpenMP 4.5
// section: 2.14.7
// cross-check: map(from : x) =>

#include "validate.h"

#pragma omp declare target
static const int Factor[2] = {2, 3};
static int Scaled(int k) { return 7 * Factor[k]; }
#pragma omp end declare target

static void Test(void) {
  int k = opaque(1), x = 0;
#pragma omp target map(from : x)
  x = Scaled(k);
  EXPECT(x == 21);
}
