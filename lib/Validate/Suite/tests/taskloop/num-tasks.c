// There are as many tasks as asked for, each with a copy of its own.
// standard: OpenMP 4.5
// section: 2.12.2
// cross-check: num_tasks(7) => num_tasks(1)

#include "validate.h"

static void Test(void) {
  int tasks = 0, is_first = 1;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop num_tasks(7) firstprivate(is_first)
  for (int i = 0; i < N; i++)
    if (is_first) {
      is_first = 0;
      bump(&tasks);
    }
  EXPECT(tasks == 7);
}
