// A data region keeps its arrays between kernels, and copies them as it says.
// standard: OpenACC 2.0
// section: data
// cross-check: copy(sum[0 : N]) => create(sum[0 : N])

#include "validate.h"

static void Test(void) {
  int in[N], work[N], sum[N], out[N];
  for (int i = 0; i < N; i++)
    in[i] = sum[i] = i;
#pragma acc data copyin(in[0 : N]) create(work[0 : N]) copy(sum[0 : N]) copyout(out[0 : N])
  {
#pragma acc parallel loop independent present(in, work)
    for (int i = 0; i < N; i++)
      work[i] = 2 * in[i];
#pragma acc parallel loop independent
    for (int i = 0; i < N; i++)
      out[i] = sum[i] += work[i];
  }
  for (int i = 0; i < N; i++)
    EXPECT(sum[i] == 3 * i && out[i] == 3 * i);
}
