// Lanes use copies, and the original keeps its value.
// standard: OpenMP 4.0
// section: 2.21.4.3
// cross-check: private(x) =>
// variant parallel-for: omp simd => omp parallel for simd

#include "validate.h"

static void Test(void) {
  int x = -1, out[N];
#pragma omp simd private(x)
  for (int i = 0; i < N; i++) {
    x = 3 * i;
    out[i] = x + 1;
  }
  for (int i = 0; i < N; i++)
    EXPECT(out[i] == 3 * i + 1);
  EXPECT(x == -1);
}
