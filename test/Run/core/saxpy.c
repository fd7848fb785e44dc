// RUN: %check-run %s
// The guard separates disjoint from overlapping calls; the map covers the last element.
// must: cpu gpu acc
#include "case.h"
void saxpy(int n, double alpha, double *x, double *y);

#ifndef DRIVER
void saxpy(int n, double alpha, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = alpha * x[i] + y[i];
}
#else
int main(void) {
  double *x = doubles(5000, 1), *y = doubles(5000, 2);
  saxpy(5000, 2, x, y);
  saxpy(4999, 0.5, x, x + 1);
  saxpy(4999, 0.5, y + 1, y);
  saxpy(2500, 0.5, x, x + 2499);
  saxpy(5000, 0.5, y, y);
  saxpy(1, 3, x, y);
  saxpy(0, 3, NULL, NULL);
  saxpy(-2147483647 - 1, 3, NULL, NULL);
  SHOW(x, 5000), SHOW(y, 5000);
}
#endif
