// Tasks in a recursive function give their results to their parents.
// standard: OpenMP 3.0
// section: 2.12.1
// cross-check: shared(left) =>

#include "validate.h"

static int Leaves(int depth) {
  int left = 0, right = 0;
  if (depth == 0)
    return 1;
#pragma omp task shared(left) firstprivate(depth) if (depth > 2)
  left = Leaves(depth - 1);
#pragma omp task shared(right) firstprivate(depth) final(depth < 3)
  right = Leaves(depth - 1);
#pragma omp taskwait
  return left + right;
}

static void Test(void) {
#pragma omp parallel
#pragma omp single
  EXPECT(Leaves(5) == 32);
}
