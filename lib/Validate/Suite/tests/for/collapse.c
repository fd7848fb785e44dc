// The schedule divides the iterations of both loops, taken as one sequence.
// standard: OpenMP 3.0
// section: 2.11.4
// cross-check: collapse(2) =>

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel for collapse(2) schedule(static, 1)
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 7; j++) {
      EXPECT(me() == (i * 7 + j) % team());
      bump(&runs);
    }
  EXPECT(runs == 35);
}
