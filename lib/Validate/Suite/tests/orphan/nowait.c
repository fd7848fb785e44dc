// With nowait, a thread returns while another is still in the callee's loop.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: nowait =>

#include "validate.h"

static void Work(const int *returned) {
#pragma omp for schedule(static, 1) nowait
  for (int i = 0; i < 2; i++)
    if (i == 0)
      EXPECT(await(returned, 1));
}

static void Test(void) {
  int returned = 0;
#pragma omp parallel num_threads(2)
  {
    Work(&returned);
    bump(&returned);
  }
}
