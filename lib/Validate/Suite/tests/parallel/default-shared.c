// default(shared) shares what no clause names.
// standard: OpenMP 2.0
// section: 2.21.4.1
// cross-check: default(shared) => firstprivate(runs)

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel default(shared)
  bump(&runs);
  EXPECT(runs == team());
}
