// The host's variable gets the device's value.
// standard: OpenACC 2.0
// section: copy
// cross-check: copy(x) => firstprivate(x)
// variant copyout: copy(x) => copyout(x) ;; x += 4 => x = 5
// variant if-false: num_gangs(1) => num_gangs(1) if (opaque(0))

#include "validate.h"

static void Test(void) {
  int x = 1;
#pragma acc parallel num_gangs(1) copy(x)
  x += 4;
  EXPECT(x == 5);
}
