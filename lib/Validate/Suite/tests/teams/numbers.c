// Each team runs the region once, with a number of its own.
// standard: OpenMP 5.0
// section: 2.7
// cross-check: omp_get_team_num() => 0

#include "validate.h"

static void Test(void) {
  int runs[2] = {0}, count = 0;
#pragma omp teams num_teams(2)
  {
    bump(&runs[omp_get_team_num()]);
    if (omp_get_team_num() == 0)
      count = omp_get_num_teams();
  }
  EXPECT(runs[0] == 1 && runs[1] == (count == 2));
}
