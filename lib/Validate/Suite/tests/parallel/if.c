// A false condition gives a team of one, and a true one a full team.
// standard: OpenMP 2.0
// section: 2.6.1
// cross-check: if (wanted) =>
// variant modifier: if (wanted) => if (parallel : wanted) ;; OpenMP 2.0 => OpenMP 4.5

#include "validate.h"

static void Test(void) {
  for (int wanted = 0; wanted < 2; wanted++) {
    int runs = 0;
#pragma omp parallel num_threads(2) if (wanted)
    bump(&runs);
    EXPECT(runs == 1 + wanted);
  }
}
