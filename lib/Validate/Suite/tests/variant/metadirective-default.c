// The default applies if no selector fits.
// standard: OpenMP 5.0
// section: 2.3.4
// cross-check: default(parallel num_threads(2)) => default()

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp metadirective when(user = {condition(0)} : parallel num_threads(3)) default(           \
        parallel num_threads(2))
  bump(&runs);
  EXPECT(runs == 2);
}
