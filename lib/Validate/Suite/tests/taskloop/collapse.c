// The tasks divide the iterations of both loops.
// standard: OpenMP 4.5
// section: 2.12.2
// cross-check: collapse(2) =>

#include "validate.h"

static void Test(void) {
  int tasks = 0, is_first = 1;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop collapse(2) num_tasks(6) firstprivate(is_first)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 9; j++)
      if (is_first) {
        is_first = 0;
        bump(&tasks);
      }
  EXPECT(tasks == 6);
}
