// A loop that counts down in steps runs each of its iterations once.
// standard: OpenMP 2.0
// section: 2.11.1
// cross-check: #pragma omp for schedule(static) =>
// variant unsigned-dynamic: schedule(static) => schedule(dynamic) ;; for (int k => for (unsigned k ;; OpenMP 2.0 => OpenMP 3.0
// variant wide: for (int k => for (unsigned long long k ;; OpenMP 2.0 => OpenMP 3.0

#include "validate.h"

static void Test(void) {
  int runs[N] = {0}, top = opaque(N - 1);
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (int k = top; k > 3; k -= 3)
      bump(&runs[k]);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == (i > 3 && (N - 1 - i) % 3 == 0));
}
