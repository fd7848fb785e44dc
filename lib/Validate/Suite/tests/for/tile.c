// tile runs the nest tile by tile.
// standard: OpenMP 5.1
// section: 2.11.9.1
// cross-check: #pragma omp tile sizes(2, 2) =>

#include "validate.h"

static void Test(void) {
  int next = 0;
#pragma omp tile sizes(2, 2)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      EXPECT(next++ == i / 2 * 8 + j / 2 * 4 + i % 2 * 2 + j % 2);
}
