// Iterations use copies, and the original keeps its value.
// standard: OpenMP 5.0
// section: 2.11.7
// cross-check: private(x) =>

#include "validate.h"

static void Test(void) {
  int x = -1, out[N];
#pragma omp parallel loop private(x)
  for (int i = 0; i < N; i++) {
    PEEK(x) = i;
    out[i] = PEEK(x);
  }
  EXPECT(x == -1 && out[7] == 7);
}
