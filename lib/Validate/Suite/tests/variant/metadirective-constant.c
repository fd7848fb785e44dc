// The directive whose condition is true is the one that applies.
// standard: OpenMP 5.0
// section: 2.3.4
// cross-check: condition(1) => condition(0)

#include "validate.h"

static void Test(void) {
  int runs = 0;
#pragma omp metadirective when(user = {condition(1)} : parallel num_threads(2)) default()
  bump(&runs);
  EXPECT(runs == 2);
}
