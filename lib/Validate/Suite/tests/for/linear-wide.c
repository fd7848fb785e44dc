// A long long is linear beyond the range of its step's type.
// standard: OpenMP 4.5
// section: 2.21.4.6
// cross-check: linear(j : step) => firstprivate(j)

#include "validate.h"

static void Test(void) {
  long long j = 0, seen[N];
  unsigned step = (unsigned)opaque(1 << 30);
#pragma omp parallel for linear(j : step)
  for (int i = 0; i < N; i++) {
    seen[i] = j;
    j += step;
  }
  for (int i = 0; i < N; i++)
    EXPECT(seen[i] == (long long)step * i);
}
