// One thread at a time is in the region.
// standard: OpenMP 2.0
// section: 2.19.1
// cross-check: #pragma omp critical =>
// variant named: #pragma omp critical => #pragma omp critical(counter)
// variant hint: #pragma omp critical => #pragma omp critical(hinted) hint(omp_sync_hint_contended) ;; OpenMP 2.0 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  int near = 0, entered = 0;
#pragma omp parallel num_threads(2)
  {
    bump(&near);
#pragma omp critical
    if (bump(&entered) == 0 && await(&near, 2))
      EXPECT(!linger(&entered, 2));
  }
}
