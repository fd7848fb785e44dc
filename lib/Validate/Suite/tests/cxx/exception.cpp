// Each thread catches what it throws within the region.
// standard: OpenMP 3.0
// section: 2.6
// cross-check: #pragma omp parallel =>

#include "validate.h"

static void Test() {
  int caught = 0;
#pragma omp parallel
  {
    try {
      throw me();
    } catch (int thrower) {
      EXPECT(thrower == me());
      bump(&caught);
    }
  }
  EXPECT(caught == team());
}
