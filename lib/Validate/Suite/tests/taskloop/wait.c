// The creator goes on only when all iterations are done.
// standard: OpenMP 4.5
// section: 2.12.2
// cross-check: num_tasks(2) => num_tasks(2) nogroup

#include "validate.h"

static void Test(void) {
  int done = 0, passed = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop num_tasks(2)
    for (int i = 0; i < 2; i++) {
      linger(&passed, 1);
      bump(&done);
    }
    EXPECT(load(&done) == 2);
    bump(&passed);
  }
}
