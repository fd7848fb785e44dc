// num_threads sets the size of the team.
// standard: OpenMP 2.0
// section: 2.6.1
// cross-check: num_threads(size) =>

#include "validate.h"

static void Test(void) {
  for (int size = 1; size <= 3; size++) {
    int runs = 0;
#pragma omp parallel num_threads(size)
    bump(&runs);
    EXPECT(runs == size);
  }
}
