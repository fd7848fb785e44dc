// Three loops with steps of either sign are one sequence.
// standard: OpenMP 3.0
// section: 2.11.4
// cross-check: collapse(3) => collapse(2)

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel for collapse(3) schedule(static, 1)
  for (int i = 0; i < 2; i++)
    for (int j = 6; j > 0; j -= 2)
      for (long k = -1; k <= 3; k++) {
        EXPECT(me() == (i * 15 + (6 - j) / 2 * 5 + k + 1) % team());
        bump(&runs);
      }
  EXPECT(runs == 30);
}
