// scope gives each thread a copy of a shared variable.
// standard: OpenMP 5.1
// section: 2.9
// cross-check: private(x) =>

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
  {
#pragma omp scope private(x)
    PEEK(x) = me();
  }
  EXPECT(x == -1);
}
