// RUN: %check-run %s
// Three reductions in one nest, one of them into a global.
// must: cpu gpu acc
#include "case.h"
extern long total;
int survey(int n, const int (*grid)[50]);

#ifndef DRIVER
long total = 5;
int survey(int n, const int (*grid)[50]) {
  int largest = -1, odd = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 50; j++) {
      total += grid[i][j];
      if (grid[i][j] > largest)
        largest = grid[i][j];
      odd ^= grid[i][j] & 1;
    }
  return 2 * largest + odd;
}
#else
int main(void) {
  int result = survey(90, (const int(*)[50])ints(90 * 50, 1, 1000000));
  printf("%d %ld\n", result, total);
}
#endif
