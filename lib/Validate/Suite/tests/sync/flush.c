// Flushes around an atomic flag pass data from one thread to another.
// standard: OpenMP 3.1
// section: 2.19.8
// cross-check: #pragma omp flush =>

#include "validate.h"

static void Test(void) {
  int value = fresh(), data = 0, flag = 0;
#pragma omp parallel num_threads(2)
  if (me() == 0) {
    data = value;
#pragma omp flush
#pragma omp atomic write
    flag = 1;
  } else {
    for (int seen = 0; !seen; linger(&seen, 1)) {
#pragma omp atomic read
      seen = flag;
    }
#pragma omp flush
    EXPECT(data == value);
  }
}
