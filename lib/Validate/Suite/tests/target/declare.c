// A declared variable and function live on the device, where a region changes the variable.
// standard: OpenMP 4.5
// section: 2.14.7
// cross-check: #pragma omp declare target => ;; #pragma omp end declare target =>

#include "validate.h"

#pragma omp declare target
int Total;
static int Doubled(int k) { return 2 * k; }
#pragma omp end declare target

static void Test(void) {
  int value = fresh();
#pragma omp target
  Total = Doubled(value);
#pragma omp target update from(Total)
  EXPECT(Total == 2 * value);
}
