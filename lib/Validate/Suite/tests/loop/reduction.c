// The parts of all iterations are added to the original.
// standard: OpenMP 5.0
// section: 2.11.7
// cross-check: reduction(+ : sum) => firstprivate(sum)
// variant teams: parallel loop => teams loop num_teams(2)

#include "validate.h"

static void Test(void) {
  int sum = 10000, is_copy[N];
#pragma omp parallel loop reduction(+ : sum)
  for (int i = 0; i < N; i++) {
    is_copy[i] = sum < 10000;
    sum += i;
  }
  EXPECT(sum == 10000 + N * (N - 1) / 2);
  for (int i = 0; i < N; i++)
    EXPECT(is_copy[i]);
}
