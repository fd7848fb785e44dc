// A collapsed nest runs each iteration, and its last gives the value.
// standard: OpenMP 4.0
// section: 2.11.5.1
// cross-check: lastprivate(x) => private(x)

#include "validate.h"

static void Test(void) {
  int x = -1, out[6][9] = {{0}};
#pragma omp simd collapse(2) lastprivate(x)
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 9; j++)
      out[i][j] += x = 9 * i + j;
  for (int k = 0; k < 54; k++)
    EXPECT(out[k / 9][k % 9] == k);
  EXPECT(x == 53);
}
