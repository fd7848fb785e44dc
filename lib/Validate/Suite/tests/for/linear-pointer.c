// A linear pointer moves by elements.
// standard: OpenMP 4.5
// section: 2.21.4.6
// cross-check: linear(p : 2) => firstprivate(p)

#include "validate.h"

static void Test(void) {
  double a[2 * N] = {0}, *p = a;
#pragma omp parallel for linear(p : 2)
  for (int i = 0; i < N; i++) {
    *p = i;
    p += 2;
  }
  for (int i = 0; i < N; i++)
    EXPECT(a[2 * i] == i);
  EXPECT(p == a + 2 * N);
}
