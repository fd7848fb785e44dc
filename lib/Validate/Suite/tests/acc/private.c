// Iterations use copies of an array, and the original keeps its values.
// standard: OpenACC 2.0
// section: private
// cross-check: private(t) => copy(t)

#include "validate.h"

static void Test(void) {
  int t[1] = {-1}, out[N];
#pragma acc parallel loop independent private(t) copyout(out)
  for (int i = 0; i < N; i++) {
    t[0] = 2 * i;
    out[i] = t[0];
  }
  for (int i = 0; i < N; i++)
    EXPECT(out[i] == 2 * i);
  EXPECT(t[0] == -1);
}
