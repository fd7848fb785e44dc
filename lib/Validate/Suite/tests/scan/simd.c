// A simd loop scans from the original value.
// standard: OpenMP 5.0
// section: 2.11.8
// cross-check: reduction(inscan, + : sum) => reduction(+ : sum) ;; #pragma omp scan inclusive(sum) =>

#include "validate.h"

static void Test(void) {
  int sum = 1000, seen[N];
#pragma omp simd reduction(inscan, + : sum)
  for (int i = 0; i < N; i++) {
    sum += i + 1;
#pragma omp scan inclusive(sum)
    seen[i] = sum;
  }
  for (int i = 0; i < N; i++)
    EXPECT(seen[i] == 1000 + (i + 1) * (i + 2) / 2);
}
