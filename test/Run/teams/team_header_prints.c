// The time loop's header prints; only one thread may do that.
// RUN: %check-run %s
#include "case.h"
void advance(int steps, int n, double *a);

#ifndef DRIVER
#include <stdio.h>
void advance(int steps, int n, double *a) {
  for (int t = (printf("start\n"), 0); t < steps; t++)
    for (int i = 0; i < n; i++)
      a[i] = a[i] / 3 + t;
}
#else
int main(void) {
  int n = 200000;
  double *a = doubles(n, 1);
  advance(3, n, a);
  SHOW(a, n);
}
#endif
