// A construct in a lambda copies a captured variable.
// standard: OpenMP 5.0
// section: 2.21.4.4
// cross-check: firstprivate(x) => shared(x)

#include "validate.h"

static void Test() {
  int x = 7;
  auto work = [&] {
#pragma omp parallel firstprivate(x)
    EXPECT(bump(&x) == 7);
  };
  work();
  EXPECT(x == 7);
}
