// A partly unrolled loop is a loop, each of whose iterations has several of the original's.
// standard: OpenMP 5.1
// section: 2.11.9.2
// cross-check: #pragma omp unroll partial(4) =>

#include "validate.h"

static void Test(void) {
#pragma omp parallel for num_threads(2) schedule(static, 1)
#pragma omp unroll partial(4)
  for (int i = 0; i < 32; i++)
    EXPECT(me() == i / 4 % 2);
}
