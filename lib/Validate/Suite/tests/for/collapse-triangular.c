// The team runs each iteration of a triangular nest once.
// standard: OpenMP 5.0
// section: 2.11.4
// cross-check: #pragma omp for collapse(2) =>

#include "validate.h"

static void Test(void) {
  int runs[9][9] = {{0}}, n = opaque(9);
#pragma omp parallel
  {
#pragma omp for collapse(2)
    for (int i = 0; i < n; i++)
      for (int j = i; j < n; j++)
        bump(&runs[i][j]);
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      EXPECT(runs[i][j] == (j >= i));
}
