// omp_get_wtime counts seconds, also while the thread sleeps.
// standard: OpenMP 2.0
// section: 3.10.1
// cross-check: omp_get_wtime() => 0

#include "validate.h"

static void Test(void) {
  struct timespec nap = {0, 4000000}, first, last;
  clock_gettime(CLOCK_MONOTONIC, &first);
  double start = omp_get_wtime();
  nanosleep(&nap, NULL);
  double seconds = omp_get_wtime() - start, slack = 0.001 + omp_get_wtick();
  clock_gettime(CLOCK_MONOTONIC, &last);
  EXPECT(seconds >= 0.004 - slack);
  EXPECT(seconds <= last.tv_sec - first.tv_sec + 1 + slack);
}
