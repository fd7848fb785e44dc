// Each thread has a copy of its own, and the original keeps its value.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(x) => shared(x)
// variant default: private(x) => default(private) ;; OpenMP 3.0 => OpenMP 5.1 ;; 2.21.4.3 => 2.21.4.1

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp parallel private(x)
  {
    PEEK(x) = me();
    meet(team());
    EXPECT(PEEK(x) == me());
  }
  EXPECT(x == -1);
}
