// The original of a region keeps none of the directives of its later loops.
// RUN: %check-run %s
#include "case.h"
void count(int n, int m, int *bins, const int *steps);

#ifndef DRIVER
void count(int n, int m, int *bins, const int *steps) {
  for (int j = 0; j < m; j++)
    bins[j] = j % 7;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      bins[j] += steps[j];
}
#else
int main(void) {
  int *a = ints(100, 1, 10), *b = ints(100, 2, 10);
  count(3, 100, a, b);
  count(3, 99, b + 1, b);
  SHOW(a, 100), SHOW(b, 100);
}
#endif
