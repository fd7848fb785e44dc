// The region's copy starts with the host's value, which stays.
// standard: OpenMP 4.5
// section: 2.21.4.4
// cross-check: firstprivate(a) => private(a)

#include "validate.h"

static void Test(void) {
  int start = fresh(), a[2] = {0, start}, seen = 0;
#pragma omp target firstprivate(a) map(from : seen)
  seen = PEEK(a[1])++;
  EXPECT(seen == start && a[1] == start);
}
