// The value that one thread computes reaches every thread's variables.
// standard: OpenMP 2.0
// section: 2.21.6.2
// cross-check: copyprivate(x, pair) =>

#include "validate.h"

static void Test(void) {
  int value = fresh();
#pragma omp parallel
  {
    int x = 0, pair[2] = {0, 0};
#pragma omp single copyprivate(x, pair)
    x = pair[1] = value;
    EXPECT(x == value && pair[1] == value);
  }
}
