// A cell waits for the cells above it and to its left.
// standard: OpenMP 4.5
// section: 2.19.9
// cross-check: depend(sink : i - 1, j) =>

#include "validate.h"

static void Test(void) {
  int near = 0, paths[4][4] = {{1, 1, 1, 1}, {1}, {1}, {1}};
#pragma omp parallel for num_threads(2) ordered(2) schedule(static, 1)
  for (int i = 1; i < 4; i++)
    for (int j = 1; j < 4; j++) {
      if (i == 2)
        bump(&near);
      if (i + j == 2 && await(&near, 1))
        linger(&near, 2);
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      paths[i][j] = paths[i - 1][j] + paths[i][j - 1];
#pragma omp ordered depend(source)
    }
  EXPECT(paths[3][3] == 20);
}
