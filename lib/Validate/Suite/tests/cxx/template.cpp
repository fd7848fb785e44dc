// Each instantiation reduces in its own type.
// standard: OpenMP 3.0
// section: 2.21.5.4
// cross-check: reduction(+ : sum) => firstprivate(sum)

#include "validate.h"

template <typename Number> static Number Repeated(Number part) {
  Number sum = 1000;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++)
    EXPECT((sum += part) < 1000);
  return sum - 1000;
}

static void Test() { EXPECT(Repeated(2) == 2 * N && Repeated(0.5) == 0.5 * N); }
