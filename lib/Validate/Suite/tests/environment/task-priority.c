// OMP_MAX_TASK_PRIORITY sets what omp_get_max_task_priority tells.
// standard: OpenMP 4.5
// section: 6.16
// cross-check: OMP_MAX_TASK_PRIORITY => UNKNOWN_SETTING
// environment: OMP_MAX_TASK_PRIORITY=9

#include "validate.h"

static void Test(void) { EXPECT(omp_get_max_task_priority() == 9); }
