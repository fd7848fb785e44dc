// The team runs each section once.
// standard: OpenMP 2.0
// section: 2.10.1
// cross-check: #pragma omp sections => ;; #pragma omp section =>

#include "validate.h"

static void Test(void) {
  int first = 0, second = 0, third = 0;
#pragma omp parallel
  {
#pragma omp sections
    {
      bump(&first);
#pragma omp section
      bump(&second);
#pragma omp section
      bump(&third);
    }
  }
  EXPECT(first == 1 && second == 1 && third == 1);
}
