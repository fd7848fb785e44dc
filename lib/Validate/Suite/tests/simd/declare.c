// A function's vector form gives each lane what the function would.
// standard: OpenMP 4.0
// section: 2.11.5.3
// cross-check: #pragma omp declare simd uniform(scale) linear(i : 1) notinbranch =>

#include "validate.h"

#pragma omp declare simd uniform(scale) linear(i : 1) notinbranch
__attribute__((noinline)) static int Scaled(int scale, int i) { return scale * i; }

static void Test(void) {
  int sum = 3, scale = opaque(2);
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += Scaled(scale, i);
  EXPECT(sum == 3 + N * (N - 1));
}
