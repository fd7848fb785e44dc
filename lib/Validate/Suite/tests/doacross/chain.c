// An iteration waits for the source of the one that it names.
// standard: OpenMP 4.5
// section: 2.19.9
// cross-check: #pragma omp ordered depend(sink : i - 1) =>
// variant distance: i - 1 => i - 3

#include "validate.h"

static void Test(void) {
  int near = 0, done[6] = {0};
#pragma omp parallel for num_threads(2) ordered(1) schedule(static, 1)
  for (int i = 0; i < 6; i++) {
    if (i - 1 == 0)
      bump(&near);
    if (i == 0 && await(&near, 1))
      linger(&near, 2);
#pragma omp ordered depend(sink : i - 1)
    EXPECT(i - 1 < 0 || load(&done[i - 1]));
    bump(&done[i]);
#pragma omp ordered depend(source)
  }
}
