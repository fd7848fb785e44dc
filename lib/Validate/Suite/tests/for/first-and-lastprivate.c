// A variable can be copied both in and out.
// standard: OpenMP 2.0
// section: 2.21.4.4
// cross-check: firstprivate(x) =>

#include "validate.h"

static void Test(void) {
  int start = fresh(), x = start, n = team();
#pragma omp parallel for schedule(static, 1) firstprivate(x) lastprivate(x)
  for (int i = 0; i < n; i++)
    x = PEEK(x) / 2 + i;
  EXPECT(x == start / 2 + n - 1);
}
