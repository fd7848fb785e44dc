// A loop construct within a region scans across the whole team.
// standard: OpenMP 5.0
// section: 2.11.8
// cross-check: reduction(inscan, + : sum) => reduction(+ : sum) ;; #pragma omp scan inclusive(sum) =>

#include "validate.h"

static void Test(void) {
  int sum = 0, seen[N];
#pragma omp parallel
#pragma omp for reduction(inscan, + : sum)
  for (int i = 0; i < N; i++) {
    sum += i + 1;
#pragma omp scan inclusive(sum)
    seen[i] = sum;
  }
  for (int i = 0; i < N; i++)
    EXPECT(seen[i] == (i + 1) * (i + 2) / 2);
}
