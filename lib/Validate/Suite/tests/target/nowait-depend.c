// A deferred region waits for the task that it depends on.
// standard: OpenMP 4.5
// section: 2.14.5
// cross-check: depend(in : x) =>

#include "validate.h"

static void Test(void) {
  int x = 0, seen = 0, started = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(out : x)
    {
      bump(&started);
      // The region cannot signal from a device, so give it time to start too early.
      for (int k = 0; k < 20; k++)
        linger(&started, 2);
      x = 1;
    }
    await(&started, 1);
#pragma omp target nowait depend(in : x) map(to : x) map(from : seen)
    seen = x;
#pragma omp taskwait
  }
  EXPECT(seen == 1);
}
