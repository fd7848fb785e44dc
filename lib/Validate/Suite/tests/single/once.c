// One thread runs the block, each time that the team reaches it.
// standard: OpenMP 2.0
// section: 2.10.2
// cross-check: #pragma omp single =>

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel
  for (int i = 0; i < 5; i++) {
#pragma omp single
    bump(&runs);
  }
  EXPECT(runs == 5);
}
