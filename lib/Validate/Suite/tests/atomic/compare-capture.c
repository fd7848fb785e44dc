// Of two threads that exchange the same old value, one succeeds.
// standard: OpenMP 5.1
// section: 2.19.7
// cross-check: #pragma omp atomic compare capture =>

#include "validate.h"

static void Test(void) {
  int *x = (int *)contested_memory(), winners = 0;
  *x = 0;
#pragma omp parallel num_threads(2)
  {
    int won, mine = 1 + me();
    start_update();
#pragma omp atomic compare capture
    {
      won = *x == 0;
      if (won) {
        *x = mine;
      }
    }
    end_update();
    if (won)
      bump(&winners);
  }
  EXPECT(winners == 1);
}
