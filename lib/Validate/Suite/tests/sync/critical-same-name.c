// Two constructs with one name exclude each other.
// standard: OpenMP 2.0
// section: 2.19.1
// cross-check: critical(pair) // The second => critical(other) //

#include "validate.h"

static void Test(void) {
  int near = 0, entered = 0;
#pragma omp parallel num_threads(2)
  {
    bump(&near);
    if (me() == 0) {
#pragma omp critical(pair)
      if (bump(&entered) == 0 && await(&near, 2))
        EXPECT(!linger(&entered, 2));
    } else {
#pragma omp critical(pair) // The second.
      if (bump(&entered) == 0 && await(&near, 2))
        EXPECT(!linger(&entered, 2));
    }
  }
}
