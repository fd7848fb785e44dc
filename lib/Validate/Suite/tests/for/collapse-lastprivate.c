// Both indices end as after the sequential nest.
// standard: OpenMP 3.0
// section: 2.21.4.5
// cross-check: lastprivate(i, j) => private(i, j)
// variant triangular: j = 0; j < 7 => j = i; j < n ;; j == 7 => j == 5 ;; runs == 35 => runs == 15 ;; OpenMP 3.0 => OpenMP 5.0

#include "validate.h"

static void Test(void) {
  int i = -1, j = -1, runs = 0, n = opaque(5);
#pragma omp parallel for collapse(2) lastprivate(i, j)
  for (i = 0; i < n; i++)
    for (j = 0; j < 7; j++)
      bump(&runs);
  EXPECT(runs == 35);
  EXPECT(i == 5);
  EXPECT(j == 7);
}
