// Chunks go to the threads in turn.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: schedule(static, 7) => schedule(static)

#include "validate.h"

static void Test(void) {
#pragma omp parallel for schedule(static, 7)
  for (int i = 0; i < N; i++)
    EXPECT(me() == i / 7 % team());
}
