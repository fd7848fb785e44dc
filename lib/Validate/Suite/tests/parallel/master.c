// Only thread 0 runs the region.
// standard: OpenMP 2.0
// section: 2.8
// cross-check: #pragma omp master =>
// variant masked: master => masked ;; OpenMP 2.0 => OpenMP 5.1

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel
  {
#pragma omp master
    {
      EXPECT(me() == 0);
      bump(&runs);
    }
  }
  EXPECT(runs == 1);
}
