// An ordered region in a callee belongs to the caller's loop.
// standard: OpenMP 2.0
// section: 2.19.9
// cross-check: #pragma omp ordered =>

#include "validate.h"

static void Record(int *next, int i) {
#pragma omp ordered
  EXPECT(bump(next) == i);
}

static void Work(int *near, int *next) {
#pragma omp for ordered schedule(static, 2)
  for (int i = 0; i < 4; i++) {
    if (i > 0)
      bump(near);
    else if (await(near, 1))
      linger(next, 1);
    Record(next, i);
  }
}

static void Test(void) {
  int near = 0, next = 0;
#pragma omp parallel num_threads(2)
  Work(&near, &next);
}
