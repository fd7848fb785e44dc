// The original gets the last iteration's value.
// standard: OpenMP 4.0
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant simdlen: omp simd => omp simd simdlen(8) ;; OpenMP 4.0 => OpenMP 4.5
// variant parallel-for: omp simd => omp parallel for simd

#include "validate.h"

static void Test(void) {
  int x = -1, out[N];
#pragma omp simd lastprivate(x)
  for (int i = 0; i < N; i++)
    out[i] = x = 3 * i;
  EXPECT(x == 3 * (N - 1) && out[5] == 15);
}
