// The team runs each iteration once.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: #pragma omp for schedule(static) =>
// variant dynamic: schedule(static) => schedule(dynamic)
// variant guided: schedule(static) => schedule(guided)
// variant auto: schedule(static) => schedule(auto) ;; OpenMP 2.0 => OpenMP 3.0
// variant nonmonotonic: schedule(static) => schedule(nonmonotonic : dynamic, 2) ;; OpenMP 2.0 => OpenMP 4.5
// variant simd: omp for => omp for simd ;; OpenMP 2.0 => OpenMP 4.0

#include "validate.h"

static void Test(void) {
  int runs[N] = {0};
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      bump(&runs[i]);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
