// A loop construct in a callee shares its iterations among the caller's team.
// standard: OpenMP 2.0
// section: 2.11.4
// cross-check: #pragma omp for schedule(static) =>
// variant dynamic: schedule(static) => schedule(dynamic, 2)
// variant guided: schedule(static) => schedule(guided)
// variant simd: omp for => omp for simd ;; OpenMP 2.0 => OpenMP 4.0
// variant loop: for schedule(static) => loop bind(parallel) ;; OpenMP 2.0 => OpenMP 5.0 ;; 2.11.4 => 2.11.7

#include "validate.h"

static void Work(int *runs) {
#pragma omp for schedule(static)
  for (int i = 0; i < N; i++)
    bump(&runs[i]);
}

static void Test(void) {
  int runs[N] = {0};
#pragma omp parallel
  Work(runs);
  Work(runs);
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 2);
}
