// An orphaned loop reduces into a global.
// standard: OpenMP 2.0
// section: 2.21.5.4
// cross-check: reduction(+ : Sum) =>

#include "validate.h"

static int Sum;

static void Work(int n) {
#pragma omp for schedule(static, 1) reduction(+ : Sum)
  for (int i = 0; i < n; i++) {
    int seen = PEEK(Sum);
    meet(n);
    PEEK(Sum) = seen + 2;
  }
}

static void Test(void) {
  Sum = 3;
#pragma omp parallel
  Work(team());
  EXPECT(Sum == 3 + 2 * team());
}
