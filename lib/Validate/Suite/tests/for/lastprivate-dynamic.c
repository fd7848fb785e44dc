// The last iteration gives the value, even if its thread finishes first.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(x) => private(x)
// variant monotonic: schedule(dynamic) => schedule(monotonic : dynamic) ;; OpenMP 2.0 => OpenMP 4.5
// variant guided: schedule(dynamic) => schedule(guided)

#include "validate.h"

static void Test(void) {
  int x = -1, done = 0, last = 0;
#pragma omp parallel for num_threads(2) schedule(dynamic) lastprivate(x)
  for (int i = 0; i < N; i++) {
    if (i == 0) {
      await(&last, 1);
      linger(&done, N - 1);
    }
    x = i;
    if (i == N - 1)
      bump(&last);
    bump(&done);
  }
  EXPECT(x == N - 1);
}
