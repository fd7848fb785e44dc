// Whole rows of a matrix go to the device and back.
// standard: OpenMP 4.5
// section: 2.21.7.1
// cross-check: map(tofrom : cells[1 : 2][0 : 3]) => firstprivate(cells)

#include "validate.h"

static void Test(void) {
  int cells[4][3] = {{1}, {2}, {3}, {4}};
#pragma omp target map(tofrom : cells[1 : 2][0 : 3])
  cells[2][2] = cells[1][0] + cells[2][0];
  EXPECT(cells[2][2] == 5 && cells[3][0] == 4);
}
