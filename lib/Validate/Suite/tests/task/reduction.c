// A taskgroup adds the parts of its tasks to the original.
// standard: OpenMP 5.0
// section: 2.21.5.5
// cross-check: in_reduction(+ : sum) => firstprivate(sum)

#include "validate.h"

static void Test(void) {
  int sum = 1;
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup task_reduction(+ : sum)
  for (int i = 1; i <= 8; i++) {
#pragma omp task in_reduction(+ : sum)
    sum += i;
  }
  EXPECT(sum == 37);
}
