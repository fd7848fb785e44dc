// omp_set_num_teams sets the bound that omp_get_max_teams tells.
// standard: OpenMP 5.1
// section: 3.4.3
// cross-check: omp_set_num_teams(2); =>

#include "validate.h"

static void Test(void) {
  omp_set_num_teams(2);
  EXPECT(omp_get_max_teams() == 2);
}
