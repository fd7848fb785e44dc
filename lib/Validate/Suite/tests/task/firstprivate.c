// A task's copy has the value from when the task was made.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => shared(x)

#include "validate.h"

static void Test(void) {
  int x = 1, changed = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task firstprivate(x)
    {
      linger(&changed, 1);
      EXPECT(PEEK(x) == 1);
      PEEK(x) = 3;
    }
    PEEK(x) = 2;
    bump(&changed);
  }
  EXPECT(x == 2);
}
