// Each element of an array is copied out.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(row) => private(row)

#include "validate.h"

static void Test(void) {
  int row[3] = {0};
#pragma omp parallel for lastprivate(row)
  for (int i = 0; i < N; i++)
    for (int k = 0; k < 3; k++)
      row[k] = i + k;
  EXPECT(row[0] == N - 1 && row[1] == N && row[2] == N + 1);
}
