// The timer's resolution is positive.
// standard: OpenMP 2.0
// section: 3.10.2
// cross-check: omp_get_wtick() => 0

#include "validate.h"

static void Test(void) { EXPECT(omp_get_wtick() > 0); }
