// Each thread of the team runs the region once, before the program goes on.
// standard: OpenMP 2.0
// section: 2.6
// cross-check: #pragma omp parallel =>

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel
  bump(&runs);
  EXPECT(runs == team());
}
