// A task copies a variable that the team does not share.
// standard: OpenMP 3.0
// section: 2.21.1.1
// cross-check: #pragma omp task => #pragma omp task shared(x)

#include "validate.h"

static void Test(void) {
#pragma omp parallel
  {
    int x = 1;
#pragma omp task
    EXPECT(PEEK(x)++ == 1);
#pragma omp barrier
    EXPECT(x == 1);
  }
}
