// A linear variable has its sequential value in each iteration, and afterwards.
// standard: OpenMP 4.0
// section: 2.21.4.6
// cross-check: linear(j : 2) => private(j)
// variant parallel-for: omp simd => omp parallel for simd

#include "validate.h"

static void Test(void) {
  int start = fresh(), j = start, out[N];
#pragma omp simd linear(j : 2)
  for (int i = 0; i < N; i++) {
    out[i] = j;
    j += 2;
  }
  EXPECT(j == start + 2 * N);
  for (int i = 0; i < N; i++)
    EXPECT(out[i] == start + 2 * i);
}
