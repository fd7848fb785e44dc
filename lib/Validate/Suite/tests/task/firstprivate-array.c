// A task copies a whole array.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(a) => private(a)

#include "validate.h"

static void Test(void) {
  int start = fresh(), a[N];
  for (int i = 0; i < N; i++)
    a[i] = start + i;
#pragma omp parallel
#pragma omp single
#pragma omp task firstprivate(a)
  for (int i = 0; i < N; i++)
    EXPECT(PEEK(a[i])++ == start + i);
  EXPECT(a[0] == start);
}
