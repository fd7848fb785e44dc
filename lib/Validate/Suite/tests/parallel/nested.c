// With two active levels allowed, each thread can start a team.
// standard: OpenMP 3.0
// section: 2.6.1
// cross-check: omp_set_max_active_levels(2) => omp_set_max_active_levels(1)
// environment: OMP_NESTED=true

#include "validate.h"

static void Test(void) {
  int runs = 0;
  omp_set_max_active_levels(3);
  REQUIRE(omp_get_max_active_levels() > 1, "nested parallelism");
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel num_threads(2)
  bump(&runs);
  EXPECT(runs == 4);
}
