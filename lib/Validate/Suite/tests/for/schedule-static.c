// Without a chunk size, a thread gets at most one run of iterations.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: schedule(static) => schedule(static, 1)

#include "validate.h"

static void Test(void) {
  int owner[N], changes = 0;
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++)
    owner[i] = me();
  for (int i = 1; i < N; i++)
    changes += owner[i] != owner[i - 1];
  EXPECT(changes < team());
}
