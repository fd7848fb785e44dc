// Updates carry a section's values in both directions.
// standard: OpenACC 2.0
// section: update
// cross-check: #pragma acc update device(a[1 : 1]) =>

#include "validate.h"

static void Test(void) {
  int a[2] = {0, 0};
#pragma acc data copyin(a)
  {
    a[1] = 5;
#pragma acc update device(a[1 : 1])
#pragma acc parallel num_gangs(1)
    a[0] = a[1] + 1;
#pragma acc update self(a[0 : 1])
    EXPECT(a[0] == 6);
  }
}
