// With nowait, a thread goes on while another is in a section.
// standard: OpenMP 2.0
// section: 2.10.1
// cross-check: nowait =>

#include "validate.h"

static void Test(void) {
  int passed = 0;
#pragma omp parallel num_threads(2)
  {
#pragma omp sections nowait
    {
      EXPECT(await(&passed, 1));
    }
    bump(&passed);
  }
}
