// A thread can ask for its number and its team's size at an outer level.
// standard: OpenMP 3.0
// section: 3.2.18
// cross-check: omp_get_ancestor_thread_num(1) => omp_get_thread_num()

#include "validate.h"

static void Test(void) {
#pragma omp parallel num_threads(2)
  {
    int outer = me();
#pragma omp parallel num_threads(1)
    {
      EXPECT(omp_get_ancestor_thread_num(1) == outer && omp_get_ancestor_thread_num(3) == -1);
      EXPECT(omp_get_team_size(1) == 2 && omp_get_team_size(2) == 1);
    }
  }
}
