// The owner's try gives the new depth, and another thread's gives 0.
// standard: OpenMP 2.0
// section: 3.9.6
// cross-check: omp_set_nest_lock(&lock); =>

#include "validate.h"

static void Test(void) {
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
#pragma omp parallel num_threads(2)
  {
    int depth = 0;
    if (me() == 0) {
      omp_set_nest_lock(&lock);
      depth = omp_test_nest_lock(&lock);
      EXPECT(depth == 2);
    }
#pragma omp barrier
    if (me() == 1)
      EXPECT(omp_test_nest_lock(&lock) == 0);
#pragma omp barrier
    while (depth-- > 0)
      omp_unset_nest_lock(&lock);
  }
  omp_destroy_nest_lock(&lock);
}
