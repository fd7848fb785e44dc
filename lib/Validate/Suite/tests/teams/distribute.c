// The teams run each iteration once.
// standard: OpenMP 5.0
// section: 2.11.6.1
// cross-check: #pragma omp distribute =>
// variant parallel-for: #pragma omp distribute => #pragma omp distribute parallel for ;; 2.11.6.1 => 2.11.6.3
// variant loop: #pragma omp distribute => #pragma omp loop bind(teams) ;; 2.11.6.1 => 2.11.7

#include "validate.h"

static void Test(void) {
  int runs[N] = {0};
#pragma omp teams num_teams(2)
  {
#pragma omp distribute
    for (int i = 0; i < N; i++)
      bump(&runs[i]);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
