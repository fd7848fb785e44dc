// A maximum of negative numbers and a minimum of positive ones are found together.
// standard: OpenMP 3.1
// section: 2.21.5.1
// cross-check: reduction(max : high) => firstprivate(high)

#include "validate.h"

static void Test(void) {
  double high = -1e300, low = 1e300;
#pragma omp parallel for reduction(min : low) reduction(max : high)
  for (int i = 0; i < N; i++) {
    double value = 1 + (i * 37 + 5) % N;
    high = -value > high ? -value : high;
    low = value < low ? value : low;
  }
  EXPECT(high == -1 && low == 1);
}
