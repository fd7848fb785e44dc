// A firstprivate reference refers to a copy.
// standard: OpenMP 4.5
// section: 2.21.4.4
// cross-check: firstprivate(alias) => shared(alias)

#include "validate.h"

static void Test() {
  int x = 7;
  int &alias = x;
#pragma omp parallel firstprivate(alias)
  EXPECT(bump(&alias) == 7);
  EXPECT(x == 7);
}
