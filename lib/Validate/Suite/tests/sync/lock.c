// One thread at a time holds a lock.
// standard: OpenMP 2.0
// section: 3.9.4
// cross-check: omp_set_lock(&lock); => ;; omp_unset_lock(&lock); =>
// variant nestable: omp_lock_t => omp_nest_lock_t ;; omp_init_lock => omp_init_nest_lock ;; omp_set_lock => omp_set_nest_lock ;; omp_unset_lock => omp_unset_nest_lock ;; omp_destroy_lock => omp_destroy_nest_lock

#include "validate.h"

static void Test(void) {
  int near = 0, entered = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel num_threads(2)
  {
    bump(&near);
    omp_set_lock(&lock);
    if (bump(&entered) == 0 && await(&near, 2))
      EXPECT(!linger(&entered, 2));
    omp_unset_lock(&lock);
  }
  omp_destroy_lock(&lock);
}
