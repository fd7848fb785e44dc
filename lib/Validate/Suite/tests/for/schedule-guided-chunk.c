// No chunk but the last is smaller than the chunk size.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: schedule(guided, 9) => schedule(static, 1)

#include "validate.h"

static void Test(void) {
  int owner[N], start = 0;
#pragma omp parallel for schedule(guided, 9)
  for (int i = 0; i < N; i++)
    owner[i] = me();
  for (int i = 0; i < N; i++)
    if (owner[i] != owner[start]) {
      EXPECT(i - start >= 9);
      start = i;
    }
}
