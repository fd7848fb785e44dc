// The tasks use copies, and the original keeps its value.
// standard: OpenMP 4.5
// section: 2.21.4.3
// cross-check: private(x) => shared(x)

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop private(x) num_tasks(5)
  for (int i = 0; i < N; i++)
    PEEK(x) = i;
  EXPECT(x == -1);
}
