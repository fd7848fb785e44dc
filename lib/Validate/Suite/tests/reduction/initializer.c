// The initializer gives each copy its first value.
// standard: OpenMP 4.0
// section: 2.21.5.7
// cross-check: initializer(omp_priv = 1) =>
// variant original: omp_priv = 1 => omp_priv = omp_orig / 3

#include "validate.h"

static void Test(void) {
#pragma omp declare reduction(times:int : omp_out *= omp_in) initializer(omp_priv = 1)
  int product = 3;
#pragma omp parallel for reduction(times : product)
  for (int i = 1; i <= 6; i++)
    product *= i;
  EXPECT(product == 3 * 720);
}
