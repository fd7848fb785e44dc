// The indices of a collapsed nest end as after the sequential one.
// standard: OpenMP 5.0
// section: 2.11.7
// cross-check: lastprivate(i, j) => private(i, j)

#include "validate.h"

static void Test(void) {
  int i = -1, j = -1, out[4][5];
#pragma omp parallel loop collapse(2) lastprivate(i, j)
  for (i = 0; i < 4; i++)
    for (j = 0; j < 5; j++)
      out[i][j] = i + j;
  EXPECT(i == 4 && j == 5 && out[3][4] == 7);
}
