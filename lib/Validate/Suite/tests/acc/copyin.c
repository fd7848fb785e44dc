// The device's array starts with the host's values.
// standard: OpenACC 2.0
// section: copyin
// cross-check: copyin(a) => private(a)

#include "validate.h"

static void Test(void) {
  int start = fresh(), a[2] = {0, start}, seen = 0;
#pragma acc parallel num_gangs(1) copyin(a) copyout(seen)
  seen = PEEK(a[1]);
  EXPECT(seen == start);
}
