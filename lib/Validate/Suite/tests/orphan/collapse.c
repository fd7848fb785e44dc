// An orphaned loop divides the iterations of both loops.
// standard: OpenMP 3.0
// section: 2.11.4
// cross-check: collapse(2) =>

#include "validate.h"

static void Work(int rows, int columns) {
#pragma omp for collapse(2) schedule(static, 2)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      EXPECT(me() == (i * columns + j) / 2 % team());
}

static void Test(void) {
#pragma omp parallel
  Work(opaque(5), opaque(7));
}
