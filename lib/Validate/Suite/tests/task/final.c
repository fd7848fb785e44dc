// A final task's children are final, and run at once.
// standard: OpenMP 3.1
// section: 2.12.1
// cross-check: final(1) =>

#include "validate.h"

static void Test(void) {
#pragma omp parallel
#pragma omp single
#pragma omp task final(1)
  {
    int is_final = 0;
#pragma omp task shared(is_final)
    is_final = omp_in_final();
    EXPECT(is_final);
#pragma omp taskwait
  }
}
