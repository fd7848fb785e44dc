// Each iteration sees the original value and all parts up to its own.
// standard: OpenMP 5.0
// section: 2.11.8
// cross-check: reduction(inscan, + : sum) => reduction(+ : sum) ;; #pragma omp scan inclusive(sum) =>
// variant nonzero-start: start = 0 => start = 1000
// variant for-simd: parallel for => parallel for simd

#include "validate.h"

static void Test(void) {
  int start = 0, sum = start, seen[N];
#pragma omp parallel for reduction(inscan, + : sum)
  for (int i = 0; i < N; i++) {
    sum += i + 1;
#pragma omp scan inclusive(sum)
    seen[i] = sum;
  }
  for (int i = 0; i < N; i++)
    EXPECT(seen[i] == start + (i + 1) * (i + 2) / 2);
  EXPECT(sum == start + N * (N + 1) / 2);
}
