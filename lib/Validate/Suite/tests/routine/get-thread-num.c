// Threads are numbered from 0, each differently.
// standard: OpenMP 2.0
// section: 3.2.4
// cross-check: omp_get_thread_num() => 0

#include "validate.h"

static void Test(void) {
  int runs[3] = {0};
#pragma omp parallel num_threads(3)
  bump(&runs[omp_get_thread_num()]);
  EXPECT(runs[0] == 1 && runs[1] == 1 && runs[2] == 1);
}
