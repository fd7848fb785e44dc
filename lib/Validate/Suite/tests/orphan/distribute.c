// An orphaned distribute shares its iterations among the caller's teams.
// standard: OpenMP 5.0
// section: 2.11.6.1
// cross-check: #pragma omp distribute =>

#include "validate.h"

static void Work(int *runs) {
#pragma omp distribute
  for (int i = 0; i < N; i++)
    bump(&runs[i]);
}

static void Test(void) {
  int runs[N] = {0};
#pragma omp teams num_teams(2)
  Work(runs);
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
