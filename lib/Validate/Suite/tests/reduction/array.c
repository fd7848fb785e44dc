// An array is reduced element by element.
// standard: OpenMP 4.5
// section: 2.21.5.4
// cross-check: reduction(+ : bins) =>
// variant section: + : bins => + : bins[1 : 2]
// variant pointer: bins[4] = {7, 7, 7, 7} => store[4] = {7, 7, 7, 7}, *bins = store ;; + : bins => + : bins[1 : opaque(2)]

#include "validate.h"

static void Test(void) {
  int bins[4] = {7, 7, 7, 7};
#pragma omp parallel reduction(+ : bins)
  for (int k = 1; k < 3; k++) {
    int seen = PEEK(bins[k]);
    meet(team());
    PEEK(bins[k]) = seen + k;
  }
  EXPECT(bins[0] == 7 && bins[1] == 7 + team() && bins[2] == 7 + 2 * team() && bins[3] == 7);
}
