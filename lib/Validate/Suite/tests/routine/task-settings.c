// A task's change to the number of threads stays within the task.
// standard: OpenMP 3.0
// section: 2.4.4
// cross-check: #pragma omp task =>

#include "validate.h"

static void Test(void) {
  omp_set_num_threads(2);
#pragma omp task
  omp_set_num_threads(3);
#pragma omp taskwait
  EXPECT(omp_get_max_threads() == 2);
}
