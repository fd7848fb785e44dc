// filter chooses the thread that runs the region.
// standard: OpenMP 5.1
// section: 2.8
// cross-check: filter(1) =>

#include "validate.h"

static void Test(void) {
  int runner = -1;
#pragma omp parallel num_threads(2)
  {
#pragma omp masked filter(1)
    runner = me();
  }
  EXPECT(runner == 1);
}
