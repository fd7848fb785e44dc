// An automatic variable that is declared in the region is private.
// standard: OpenMP 2.0
// section: 2.21.1.1
// cross-check: int mine; => static int mine;

#include "validate.h"

static void Test(void) {
#pragma omp parallel
  {
    int mine;
    PEEK(mine) = me();
    meet(team());
    EXPECT(PEEK(mine) == me());
  }
}
