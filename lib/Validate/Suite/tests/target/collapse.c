// A collapsed device loop fills a matrix, with a private scalar.
// standard: OpenMP 4.5
// section: 2.11.6.3
// cross-check: map(from : out) => firstprivate(out)

#include "validate.h"

static void Test(void) {
  int out[5][7] = {{0}}, t = 0, scale = opaque(7);
#pragma omp target teams distribute parallel for collapse(2) private(t) map(from : out)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 7; j++) {
      t = scale * i;
      out[i][j] = t + j;
    }
  for (int k = 0; k < 35; k++)
    EXPECT(out[k / 7][k % 7] == k);
}
