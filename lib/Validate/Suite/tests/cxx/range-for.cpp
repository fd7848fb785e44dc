// The team visits each element of a range once.
// standard: OpenMP 5.0
// section: 2.11.1
// cross-check: #pragma omp for =>

#include "validate.h"

static void Test() {
  int runs[N] = {0};
#pragma omp parallel
  {
#pragma omp for
    for (int &count : runs)
      bump(&count);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
