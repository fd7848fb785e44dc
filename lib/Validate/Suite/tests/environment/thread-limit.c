// OMP_THREAD_LIMIT sets what omp_get_thread_limit tells.
// standard: OpenMP 3.0
// section: 6.10
// cross-check: OMP_THREAD_LIMIT => UNKNOWN_SETTING
// environment: OMP_THREAD_LIMIT=7

#include "validate.h"

static void Test(void) { EXPECT(omp_get_thread_limit() == 7); }
