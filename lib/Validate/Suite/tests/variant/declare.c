// A call in a region goes to the variant for regions, and other calls do not.
// standard: OpenMP 5.0
// section: 2.3.5
// cross-check: #pragma omp declare variant(Inside) match(construct = {parallel}) =>

#include "validate.h"

static int Inside(void) { return 2; }

#pragma omp declare variant(Inside) match(construct = {parallel})
static int Where(void) { return 1; }

static void Test(void) {
  EXPECT(Where() == 1);
#pragma omp parallel
  EXPECT(Where() == 2);
}
