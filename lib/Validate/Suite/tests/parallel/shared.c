// All threads use the original variable.
// standard: OpenMP 2.0
// section: 2.21.4.2
// cross-check: shared(runs) => firstprivate(runs)
// variant default-none: #pragma omp parallel => #pragma omp parallel default(none) ;; 2.21.4.2 => 2.21.4.1

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp parallel shared(runs)
  bump(&runs);
  EXPECT(runs == team());
}
