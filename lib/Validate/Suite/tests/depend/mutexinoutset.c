// Two tasks of one set do not run at the same time.
// standard: OpenMP 5.0
// section: 2.19.11
// cross-check: mutexinoutset => in

#include "validate.h"

static void Test(void) {
  int x, made = 0, entered = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    for (int i = 0; i < 2; i++) {
#pragma omp task depend(mutexinoutset : x)
      if (bump(&entered) == 0 && await(&made, 1))
        EXPECT(!linger(&entered, 2));
      await(&entered, 1);
    }
    bump(&made);
  }
}
