// Chunks go to the teams in turn.
// standard: OpenMP 5.0
// section: 2.11.6.1
// cross-check: dist_schedule(static, 3) => dist_schedule(static)

#include "validate.h"

static void Test(void) {
#pragma omp teams distribute num_teams(2) dist_schedule(static, 3)
  for (int i = 0; i < N; i++)
    EXPECT(omp_get_team_num() == i / 3 % omp_get_num_teams());
}
