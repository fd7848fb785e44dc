// With conditional, the last iteration that assigns gives the value.
// standard: OpenMP 5.0
// section: 2.21.4.5
// cross-check: lastprivate(conditional : x) => firstprivate(x) lastprivate(x)

#include "validate.h"

static void Test(void) {
  int x = -1, limit = opaque(9);
#pragma omp parallel for num_threads(2) schedule(static) lastprivate(conditional : x)
  for (int i = 0; i < N; i++)
    if (i < limit)
      x = i;
  EXPECT(x == limit - 1);
}
