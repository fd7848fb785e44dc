// Each element of an array's copy starts with the original's value.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(a) => private(a)
// variant variable-length: a[N] => a[opaque(N)]

#include "validate.h"

static void Test(void) {
  int start = fresh(), a[N];
  for (int i = 0; i < N; i++)
    a[i] = start + i;
#pragma omp parallel firstprivate(a)
  for (int i = 0; i < N; i++) {
    EXPECT(PEEK(a[i]) == start + i);
    PEEK(a[i]) = 0;
  }
  EXPECT(a[N - 1] == start + N - 1);
}
