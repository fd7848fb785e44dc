// Updates carry a section's values in both directions.
// standard: OpenMP 4.0
// section: 2.14.6
// cross-check: #pragma omp target update to(a[1 : 1]) =>

#include "validate.h"

static void Test(void) {
  int a[2] = {0, 0};
#pragma omp target data map(to : a)
  {
    a[1] = 5;
#pragma omp target update to(a[1 : 1])
#pragma omp target
    a[0] = a[1] + 1;
#pragma omp target update from(a[0 : 1])
    EXPECT(a[0] == 6);
  }
}
