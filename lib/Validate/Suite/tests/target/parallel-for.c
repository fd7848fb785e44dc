// A device's threads run each iteration, and reduce into a mapped variable.
// standard: OpenMP 4.5
// section: 2.16.18
// cross-check: map(tofrom : sum) reduction(+ : sum) => firstprivate(sum)
// variant teams: parallel for => teams distribute parallel for ;; 2.16.18 => 2.16.26
// variant teams-simd: parallel for => teams distribute parallel for simd ;; 2.16.18 => 2.16.27
// variant loop: parallel for => teams loop ;; OpenMP 4.5 => OpenMP 5.0 ;; 2.16.18 => 2.16.25

#include "validate.h"

static void Test(void) {
  int sum = 10000, runs[N] = {0};
#pragma omp target parallel for map(tofrom : sum) reduction(+ : sum)
  for (int i = 0; i < N; i++) {
    runs[i] += sum < 10000; // A copy starts at 0.
    sum += i;
  }
  EXPECT(sum == 10000 + N * (N - 1) / 2);
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
