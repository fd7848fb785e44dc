// Iterations as far apart as safelen do not run together.
// standard: OpenMP 4.0
// section: 2.11.5.1
// cross-check: safelen(2) => simdlen(8)

#include "validate.h"

static void Test(void) {
  int a[N + 2] = {0}, *later = a + opaque(2);
#pragma omp simd safelen(2)
  for (int i = 0; i < N; i++)
    later[i] = a[i] + 1;
  for (int i = 0; i < N; i++)
    EXPECT(a[i] == i / 2);
}
