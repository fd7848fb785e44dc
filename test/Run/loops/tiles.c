// Tiles whose last one is cut short by a minimum.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
void tiled(int n, double *a);

#ifndef DRIVER
#define MIN(a, b) ((a) < (b) ? (a) : (b))
void tiled(int n, double *a) {
  for (int t = 0; t < n; t += 32)
    for (int i = t; i < MIN(t + 32, n); i++)
      a[i] = a[i] * 0.5 + t;
}
#else
int main(void) {
  double *a = doubles(1001, 1);
  tiled(1001, a);
  SHOW(a, 1001);
}
#endif
