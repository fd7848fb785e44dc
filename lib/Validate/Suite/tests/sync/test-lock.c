// Of the threads that try a free lock, just one gets it.
// standard: OpenMP 2.0
// section: 3.9.6
// cross-check: omp_test_lock(&lock) => 1 ;; omp_unset_lock(&lock) =>

#include "validate.h"

static void Test(void) {
  int winners = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel
  {
    int has = omp_test_lock(&lock);
#pragma omp barrier
    if (has) {
      bump(&winners);
      omp_unset_lock(&lock);
    }
  }
  EXPECT(winners == 1);
  omp_destroy_lock(&lock);
}
