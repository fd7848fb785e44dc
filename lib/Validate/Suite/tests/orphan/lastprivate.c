// An orphaned loop gives a global the last iteration's value.
// standard: OpenMP 2.0
// section: 2.21.4.5
// cross-check: lastprivate(Last) => private(Last)

#include "validate.h"

static int Last;

static void Work(int n) {
#pragma omp for schedule(static, 1) lastprivate(Last)
  for (int i = 0; i < n; i++) {
    PEEK(Last) = i;
    meet(n);
    EXPECT(PEEK(Last) == i);
  }
}

static void Test(void) {
  Last = -1;
#pragma omp parallel
  Work(team());
  EXPECT(Last == team() - 1);
}
