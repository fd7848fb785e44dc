// A call in the time loop's initializer changes a local; it must run once.
// RUN: %check-run %s
#include "case.h"
int advance(int steps, int n, double *a, int clock);

#ifndef DRIVER
static int take(int *counter) { return (*counter)++; }

int advance(int steps, int n, double *a, int clock) {
  for (int t = take(&clock); t < steps; t++)
    for (int i = 0; i < n; i++)
      a[i] = a[i] / 3 + t;
  return clock;
}
#else
int main(void) {
  int n = 200000;
  double *a = doubles(n, 1);
  printf("%d\n", advance(3, n, a, 0));
  SHOW(a, n);
}
#endif
