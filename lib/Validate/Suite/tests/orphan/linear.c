// An orphaned loop steps a global.
// standard: OpenMP 4.5
// section: 2.21.4.6
// cross-check: linear(Position : 2) => firstprivate(Position)

#include "validate.h"

static int Position;

static void Work(void) {
#pragma omp for linear(Position : 2)
  for (int i = 0; i < N; i++) {
    EXPECT(Position == 1 + 2 * i);
    Position += 2;
  }
}

static void Test(void) {
  Position = 1;
#pragma omp parallel
  Work();
  EXPECT(Position == 1 + 2 * N);
}
