// In a region, loop shares its iterations among the team.
// standard: OpenMP 5.0
// section: 2.11.7
// cross-check: #pragma omp loop =>
// variant order: #pragma omp loop => #pragma omp for order(concurrent) ;; 2.11.7 => 2.11.3

#include "validate.h"

static void Test(void) {
  int runs[N] = {0};
#pragma omp parallel
  {
#pragma omp loop
    for (int i = 0; i < N; i++)
      bump(&runs[i]);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
