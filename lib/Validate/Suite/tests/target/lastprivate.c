// A device loop's last iteration gives the value.
// standard: OpenMP 5.0
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant mapped: parallel for => parallel for defaultmap(tofrom : scalar)

#include "validate.h"

static void Test(void) {
  int x = -1;
#pragma omp target teams distribute parallel for lastprivate(x)
  for (int i = 0; i < N; i++)
    x = 2 * i;
  EXPECT(x == 2 * (N - 1));
}
