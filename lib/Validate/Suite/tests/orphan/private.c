// An orphaned loop gives each thread a copy of a global.
// standard: OpenMP 3.0
// section: 2.21.4.3
// cross-check: private(Scratch) =>

#include "validate.h"

static int Scratch;

static void Work(int n) {
#pragma omp for schedule(static, 1) private(Scratch)
  for (int i = 0; i < n; i++) {
    PEEK(Scratch) = i;
    meet(n);
    EXPECT(PEEK(Scratch) == i);
  }
}

static void Test(void) {
  Scratch = -1;
#pragma omp parallel
  Work(team());
  EXPECT(Scratch == -1);
}
