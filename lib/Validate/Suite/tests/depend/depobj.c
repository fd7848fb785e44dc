// A depend object stands for the dependence that it was made with.
// standard: OpenMP 5.0
// section: 2.19.10
// cross-check: depend(depobj : writes) =>

#include "validate.h"

static void Test(void) {
  int x, started = 0, made = 0, second = 0;
  omp_depend_t writes;
#pragma omp depobj(writes) depend(inout : x)
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task depend(depobj : writes)
    {
      bump(&started);
      await(&made, 1);
      EXPECT(!linger(&second, 1));
    }
    await(&started, 1);
#pragma omp task depend(in : x)
    bump(&second);
    bump(&made);
  }
#pragma omp depobj(writes) destroy
}
