// Teams use copies, and the original keeps its value.
// standard: OpenMP 5.0
// section: 2.21.4.3
// cross-check: private(x) => shared(x)

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp teams num_teams(2) private(x)
  PEEK(x) = 1;
  EXPECT(x == -1);
}
