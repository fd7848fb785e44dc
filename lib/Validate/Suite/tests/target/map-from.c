// The host's variable gets the device's value.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: map(from : x) =>
// variant tofrom: map(from => map(tofrom ;; x = value => x += value
// variant defaultmap: map(from : x) => defaultmap(tofrom : scalar) ;; 2.21.7.1 => 2.21.7.3
// variant if-false: #pragma omp target => #pragma omp target if (opaque(0))
// variant device: #pragma omp target => #pragma omp target device(omp_get_default_device())

#include "validate.h"

static void Test(void) {
  int value = fresh(), x = 0;
#pragma omp target map(from : x)
  x = value;
  EXPECT(x == value);
}
