// Each iteration sees all parts before its own.
// standard: OpenMP 5.0
// section: 2.11.8
// cross-check: reduction(inscan, + : sum) => reduction(+ : sum) ;; #pragma omp scan exclusive(sum) =>

#include "validate.h"

static void Test(void) {
  int sum = 0, seen[N];
#pragma omp parallel for reduction(inscan, + : sum)
  for (int i = 0; i < N; i++) {
    seen[i] = sum;
#pragma omp scan exclusive(sum)
    sum += i + 1;
  }
  for (int i = 0; i < N; i++)
    EXPECT(seen[i] == i * (i + 1) / 2);
}
