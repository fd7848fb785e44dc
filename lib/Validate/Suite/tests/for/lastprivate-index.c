// A lastprivate index ends with the value that it has after the sequential loop.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(i) => private(i)

#include "validate.h"

static void Test(void) {
  int i = -1, out[N];
#pragma omp parallel for lastprivate(i)
  for (i = 2; i < N; i += 7)
    out[i] = i;
  EXPECT(i == 107 && out[100] == 100);
}
