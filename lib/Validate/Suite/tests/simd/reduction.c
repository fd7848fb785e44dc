// The lanes' parts are added to the original.
// standard: OpenMP 4.0
// section: 2.21.5.4
// cross-check: reduction(+ : sum) => private(sum)
// variant double: int sum => double sum
// variant parallel-for: omp simd => omp parallel for simd
// variant if: omp simd => omp simd if (opaque(0)) ;; OpenMP 4.0 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  int sum = 10000, is_copy[N];
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < N; i++) {
    is_copy[i] = sum < 10000;
    sum += i;
  }
  EXPECT(sum == 10000 + N * (N - 1) / 2);
  for (int i = 0; i < N; i++)
    EXPECT(is_copy[i]);
}
