// There are no more teams than num_teams allows.
// standard: OpenMP 5.0
// section: 2.7
// cross-check: num_teams(1) => num_teams(2)

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp teams num_teams(1)
  bump(&runs);
  EXPECT(runs == 1);
}
