// A parallel loop adds the parts of all iterations to the original.
// standard: OpenACC 2.0
// section: reduction
// cross-check: copy(sum) reduction(+ : sum) => firstprivate(sum)
// variant max: + : sum => max : sum ;; sum += i => sum = i > sum ? i : sum ;; 3 + N * (N - 1) / 2 => N - 1 ;; adds => combines ;; to the => with the

#include "validate.h"

static void Test(void) {
  int sum = 3;
#pragma acc parallel loop independent copy(sum) reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += i;
  EXPECT(sum == 3 + N * (N - 1) / 2);
}
