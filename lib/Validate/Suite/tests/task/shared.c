// A task writes its creator's variable.
// standard: OpenMP 3.0
// section: 2.21.4.2
// cross-check: shared(x) =>
// variant default: shared(x) => default(shared) ;; 2.21.4.2 => 2.21.4.1

#include "validate.h"

static void Test(void) {
#pragma omp parallel
  {
    int x = 0;
#pragma omp task shared(x)
    PEEK(x) = 1;
#pragma omp taskwait
    EXPECT(x == 1);
  }
}
