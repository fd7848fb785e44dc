// The statements of one iteration keep their order.
// standard: OpenMP 4.0
// section: 2.11.5.1
// cross-check: lastprivate(x) => private(x)

#include "validate.h"

static void Test(void) {
  int store[2 * N] = {0}, *a = store + opaque(0), n = opaque(N), x = -1;
#pragma omp simd lastprivate(x)
  for (int i = 0; i < n; i++) {
    a[2 * i] = i + 1;
    x = a[2 * i + 1] += a[2 * i];
  }
  for (int i = 0; i < N; i++)
    EXPECT(a[2 * i + 1] == i + 1);
  EXPECT(x == N);
}
