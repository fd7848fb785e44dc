// Of two stores to one element in an iteration, the second gives its value.
// standard: OpenMP 4.0
// section: 2.11.5.1
// cross-check: a[2 * i] = i; => ;; a[2 * i + 1] = 3; => a[2 * i + 1] = 3, a[2 * i] = i;

#include "validate.h"

__attribute__((noinline)) static void Fill(int n, int *a, int *same) {
#pragma omp simd
  for (int i = 0; i < n; i++) {
    a[2 * i] = i;
    same[2 * i] = -1;
    a[2 * i + 1] = 3;
  }
}

static void Test(void) {
  int a[2 * N] = {0};
  Fill(opaque(N), a, a + opaque(0));
  for (int i = 0; i < N; i++)
    EXPECT(a[2 * i] == -1 && a[2 * i + 1] == 3);
}
