// Each thread has a copy, which keeps its value from one region to the next.
// standard: OpenMP 2.0
// section: 2.21.2
// cross-check: #pragma omp threadprivate(Mine) =>

#include "validate.h"

static int Mine;
#pragma omp threadprivate(Mine)

static void Test(void) {
  int start = fresh();
#pragma omp parallel
  Mine = start + me();
  EXPECT(Mine == start);
#pragma omp parallel
  EXPECT(Mine == start + me());
}
