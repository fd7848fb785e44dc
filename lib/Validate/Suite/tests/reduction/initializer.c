// The initializer gives each copy its first value.
// standard: OpenMP 4.0
// section: 2.21.5.7
// cross-check: initializer(omp_priv = 1) =>
// variant original: omp_priv = 1 => omp_priv = omp_orig / 3

#include "validate.h"

static void Test(void) {
#pragma omp declare reduction(times:int : omp_out *= omp_in) initializer(omp_priv = 1)
  int product = 3;
#pragma omp parallel reduction(times : product)
  {
// No thread may combine while another's initializer reads the original.
#pragma omp barrier
    if (me() == 0)
      product *= 5;
  }
  EXPECT(product == 15);
}
