// The region's copy starts with the host's value, which stays.
// standard: OpenACC 2.0
// section: firstprivate
// cross-check: firstprivate(x) => private(x)

#include "validate.h"

static void Test(void) {
  int start = fresh(), x = start, seen = 0;
#pragma acc parallel num_gangs(1) firstprivate(x) copyout(seen)
  seen = PEEK(x)++;
  EXPECT(seen == start && x == start);
}
