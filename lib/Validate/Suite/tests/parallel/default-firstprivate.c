// default(firstprivate) copies what no clause names.
// standard: OpenMP 5.1
// section: 2.21.4.1
// cross-check: default(firstprivate) => default(shared)

#include "validate.h"

static void Test(void) {
  int x = 7, right = 0;
#pragma omp parallel default(firstprivate) shared(right)
  if (bump(&x) == 7)
    bump(&right);
  EXPECT(x == 7 && right == team());
}
