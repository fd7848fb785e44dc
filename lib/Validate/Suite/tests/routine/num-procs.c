// There is at least one processor.
// standard: OpenMP 2.0
// section: 3.7.1
// cross-check: omp_get_num_procs() => 0

#include "validate.h"

static void Test(void) { EXPECT(omp_get_num_procs() >= 1); }
