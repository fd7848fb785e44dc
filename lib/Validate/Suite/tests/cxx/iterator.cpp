// A random-access iterator can be the index.
// standard: OpenMP 3.0
// section: 2.11.1
// cross-check: #pragma omp for =>

#include "validate.h"

#include <vector>

static void Test() {
  std::vector<int> runs(N);
#pragma omp parallel
  {
#pragma omp for
    for (std::vector<int>::iterator it = runs.begin(); it < runs.end(); ++it)
      bump(&*it);
  }
  for (int i = 0; i < N; i++)
    EXPECT(runs[i] == 1);
}
