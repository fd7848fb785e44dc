// With nowait, the other threads go on while one is in the block.
// standard: OpenMP 2.0
// section: 2.10.2
// cross-check: nowait =>

#include "validate.h"

static void Test(void) {
  int passed = 0;
#pragma omp parallel num_threads(2)
  {
#pragma omp single nowait
    EXPECT(await(&passed, 1));
    bump(&passed);
  }
}
