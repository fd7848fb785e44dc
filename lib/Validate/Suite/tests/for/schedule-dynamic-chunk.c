// One thread runs all of a chunk.
// standard: OpenMP 4.5
// section: 2.11.4
// cross-check: dynamic, 7 => dynamic, 1

#include "validate.h"

static void Test(void) {
  int owner[N], others = 0;
#pragma omp parallel for num_threads(2) schedule(monotonic : dynamic, 7)
  for (int i = 0; i < N; i++) {
    owner[i] = me();
    if (i == 0)
      await(&others, 1);
    else
      bump(&others);
  }
  for (int i = 0; i < N; i++)
    EXPECT(owner[i] == owner[i - i % 7]);
}
