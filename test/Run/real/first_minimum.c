// RUN: %check-run %s
// The minimum occurs several times, and the first position wins.
// must: cpu
#include "case.h"
int argmin(int n, const int *cost);

#ifndef DRIVER
int argmin(int n, const int *cost) {
  int best = 1 << 30, where = -1;
  for (int i = 0; i < n; i++)
    if (cost[i] < best) {
      best = cost[i];
      where = i;
    }
  return where;
}
#else
int main(void) {
  printf("%d %d\n", argmin(5000, ints(5000, 1, 300)), argmin(0, NULL));
}
#endif
