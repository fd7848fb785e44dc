// The section that is written last gives the value, even if it ends first.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant combined: #pragma omp parallel => ;; omp sections => omp parallel sections

#include "validate.h"

static void Test(void) {
  int x = -1, last = 0;
#pragma omp parallel
#pragma omp sections lastprivate(x)
  {
    {
      linger(&last, 1);
      PEEK(x) = 1;
    }
#pragma omp section
    {
      PEEK(x) = 2;
      bump(&last);
    }
  }
  EXPECT(x == 2);
}
