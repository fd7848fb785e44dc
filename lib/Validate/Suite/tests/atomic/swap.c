// Swaps pass each value on once.
// standard: OpenMP 4.0
// section: 2.19.7
// cross-check: #pragma omp atomic capture =>

#include "validate.h"

static void Test(void) {
  int *x = (int *)contested_memory(), got[2];
  *x = 1;
#pragma omp parallel num_threads(2)
  {
    int old, mine = 10 << me();
    start_update();
#pragma omp atomic capture
    {
      old = *x;
      *x = mine;
    }
    end_update();
    got[me()] = old;
  }
  EXPECT(*x + got[0] + got[1] == 31);
}
