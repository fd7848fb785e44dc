// A task waits for each of the tasks that it depends on.
// standard: OpenMP 4.0
// section: 2.19.11
// cross-check: depend(in : slow) =>

#include "validate.h"

static void Test(void) {
  int slow = 0, quick = 0, started = 0, made = 0, joined = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : slow)
    {
      bump(&started);
      await(&made, 1);
      linger(&joined, 1);
      slow = 1;
    }
    await(&started, 1);
#pragma omp task depend(out : quick)
    quick = 2;
#pragma omp task depend(in : quick) depend(in : slow)
    {
      EXPECT(slow + quick == 3);
      bump(&joined);
    }
    bump(&made);
  }
}
