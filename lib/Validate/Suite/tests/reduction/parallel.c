// The parts of a region's threads are added to the original.
// standard: OpenMP 2.0
// section: 2.21.5.4
// cross-check: reduction(+ : sum) =>
// variant float: double sum => float sum
// variant long-long: double sum => long long sum
// variant unsigned-char: double sum => unsigned char sum ;; (3 + 2 * team()) => (3 + 2 * team()) % 256

#include "validate.h"

static void Test(void) {
  double sum = 3;
#pragma omp parallel reduction(+ : sum)
  {
    int seen = (int)sum;
    meet(team());
    sum = seen + 2;
  }
  EXPECT(sum == (3 + 2 * team()));
}
