// Each thread's copy of a static local has the initializer's value at first.
// standard: OpenMP 2.0
// section: 2.21.2
// cross-check: #pragma omp threadprivate(calls) =>

#include "validate.h"

static int Count(int step) {
  static int calls = 5;
#pragma omp threadprivate(calls)
  return PEEK(calls) += step;
}

static void Test(void) {
#pragma omp parallel num_threads(2)
  {
    if (me() == 0)
      EXPECT(Count(1) == 6);
    meet(2);
    if (me() == 1)
      EXPECT(Count(0) == 5);
  }
  Count(-1);
}
