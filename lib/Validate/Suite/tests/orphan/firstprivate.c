// An orphaned loop's copies start with the global's value.
// standard: OpenMP 3.0
// section: 2.21.4.4
// cross-check: firstprivate(Value) => private(Value)

#include "validate.h"

static int Value;

static void Work(int start) {
#pragma omp for schedule(static) firstprivate(Value)
  for (int i = 0; i < N; i++) {
    EXPECT(PEEK(Value) >= start && PEEK(Value) <= start + i);
    PEEK(Value) = start + i + 1;
  }
}

static void Test(void) {
  int start = Value = fresh();
#pragma omp parallel
  Work(start);
  EXPECT(Value == start);
}
