// A conditional update does not undo a later maximum.
// standard: OpenMP 5.1
// section: 2.19.7
// cross-check: #pragma omp atomic compare =>

#include "validate.h"

static void Test(void) {
  int *x = (int *)contested_memory();
  *x = 1;
#pragma omp parallel num_threads(2)
  {
    int mine = 5 + me();
    start_update();
#pragma omp atomic compare
    if (*x < mine) {
      *x = mine;
    }
    end_update();
  }
  EXPECT(*x == 6);
}
