// An orphaned taskloop ends when its iterations have.
// standard: OpenMP 4.5
// section: 2.12.2
// cross-check: num_tasks(2) => num_tasks(2) nogroup

#include "validate.h"

static void Work(int *done, const int *returned) {
#pragma omp taskloop num_tasks(2)
  for (int i = 0; i < 2; i++) {
    linger(returned, 1);
    bump(done);
  }
}

static void Test(void) {
  int done = 0, returned = 0;
#pragma omp parallel
#pragma omp single
  {
    Work(&done, &returned);
    EXPECT(load(&done) == 2);
    bump(&returned);
  }
}
