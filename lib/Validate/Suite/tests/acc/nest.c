// Collapsed and inner loops call a routine for each cell.
// standard: OpenACC 2.0
// section: loop
// cross-check: copyout(out) => firstprivate(out)

#include "validate.h"

#pragma acc routine seq
static int Cell(int i, int j, int k) { return 12 * i + 4 * j + k; }

static void Test(void) {
  int out[2][3][4] = {{{0}}};
#pragma acc parallel loop independent collapse(2) copyout(out)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 3; j++) {
#pragma acc loop independent
      for (int k = 0; k < 4; k++)
        out[i][j][k] = Cell(i, j, k);
    }
  for (int n = 0; n < 24; n++)
    EXPECT(out[n / 12][n / 4 % 3][n % 4] == n);
}
