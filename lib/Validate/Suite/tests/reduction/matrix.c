// Whole rows of a matrix are reduced.
// standard: OpenMP 4.5
// section: 2.21.5.4
// cross-check: reduction(+ : cells[0 : 2][0 : 3]) => firstprivate(cells)

#include "validate.h"

static void Test(void) {
  int cells[2][3] = {{100, 100, 100}, {100, 100, 100}};
#pragma omp parallel for reduction(+ : cells[0 : 2][0 : 3])
  for (int i = 0; i < 60; i++)
    EXPECT(cells[i % 2][i % 3]++ < 100);
  for (int i = 0; i < 6; i++)
    EXPECT(cells[i % 2][i % 3] == 110);
}
