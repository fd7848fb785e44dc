// Each team's copy starts with the original's value.
// standard: OpenMP 5.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => private(x)

#include "validate.h"

static void Test(void) {
  int start = fresh(), x = start;
#pragma omp teams num_teams(2) firstprivate(x)
  EXPECT(PEEK(x)++ == start);
  EXPECT(x == start);
}
