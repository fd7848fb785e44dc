// _OPENMP is the year and month of a specification.
// standard: OpenMP 2.0
// section: 2.2
// cross-check: _OPENMP => 0

#include "validate.h"

static void Test(void) {
  const long date = _OPENMP;
  EXPECT(date / 100 >= 1998 && date % 100 >= 1 && date % 100 <= 12);
}
