// A scalar that no clause names is firstprivate.
// standard: OpenMP 4.5
// section: 2.21.7
// cross-check: map(from : seen) => map(from : seen) map(tofrom : x)

#include "validate.h"

static void Test(void) {
  int x = 4, seen = 0;
#pragma omp target map(from : seen)
  seen = x++;
  EXPECT(seen == 4 && x == 4);
}
