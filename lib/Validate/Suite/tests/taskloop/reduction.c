// The tasks' parts are added to the original.
// standard: OpenMP 5.0
// section: 2.12.2
// cross-check: reduction(+ : sum) => firstprivate(sum)
// variant combined: #pragma omp parallel => ;; #pragma omp single => ;; taskloop => parallel master taskloop

#include "validate.h"

static void Test(void) {
  int sum = 3;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(+ : sum) num_tasks(5)
  for (int i = 0; i < N; i++)
    sum += i;
  EXPECT(sum == 3 + N * (N - 1) / 2);
}
