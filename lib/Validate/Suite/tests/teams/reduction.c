// The teams' parts are added to the original.
// standard: OpenMP 5.0
// section: 2.21.5.4
// cross-check: reduction(+ : sum) => firstprivate(sum)

#include "validate.h"

static void Test(void) {
  int sum = 3;
#pragma omp teams distribute num_teams(2) reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += i;
  EXPECT(sum == 3 + N * (N - 1) / 2);
}
