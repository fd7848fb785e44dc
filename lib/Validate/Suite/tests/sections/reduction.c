// The sections' parts are added to the original.
// standard: OpenMP 2.0
// section: 2.21.5.4
// cross-check: reduction(+ : sum) => firstprivate(sum)
// variant combined: #pragma omp parallel => ;; omp sections => omp parallel sections

#include "validate.h"

static void Test(void) {
  int sum = 100;
#pragma omp parallel
#pragma omp sections reduction(+ : sum)
  {
    EXPECT((sum += 1) < 100);
#pragma omp section
    EXPECT((sum += 20) < 100);
  }
  EXPECT(sum == 121);
}
