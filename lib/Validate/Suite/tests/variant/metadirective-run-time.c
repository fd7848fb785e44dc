// A condition that is not constant chooses the directive at run time.
// standard: OpenMP 5.1
// section: 2.3.4
// cross-check: condition(wanted) => condition(1)

#include "validate.h"

static void Test(void) {
  for (int wanted = 0; wanted < 2; wanted++) {
    int runs = 0;
#pragma omp metadirective when(user = {condition(wanted)} : parallel num_threads(2)) default()
    bump(&runs);
    EXPECT(runs == 1 + wanted);
  }
}
