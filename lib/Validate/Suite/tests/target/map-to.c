// The device's variable starts with the host's value.
// standard: OpenMP 4.0
// section: 2.21.7.1
// cross-check: map(to : a) => private(a)

#include "validate.h"

static void Test(void) {
  int start = fresh(), a[2] = {start, start + 1}, sum = 0;
#pragma omp target map(to : a) map(from : sum)
  sum = PEEK(a[0]) / 2 + PEEK(a[1]) / 2;
  EXPECT(sum == start);
}
