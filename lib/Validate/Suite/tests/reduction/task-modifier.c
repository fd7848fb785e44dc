// With the task modifier, tasks take part in a region's reduction.
// standard: OpenMP 5.0
// section: 2.21.5.4
// cross-check: in_reduction(+ : sum) => firstprivate(sum) ;; reduction(task, + : sum) =>

#include "validate.h"

static void Test(void) {
  int sum = 1;
#pragma omp parallel reduction(task, + : sum)
  {
#pragma omp task in_reduction(+ : sum)
    sum += 2;
  }
  EXPECT(sum == 1 + 2 * team());
}
