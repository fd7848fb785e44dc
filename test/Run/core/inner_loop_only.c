// RUN: %check-run %s
// The outer loop carries a dependence and the inner one does not; the rows have a run-time length.
// must: cpu gpu acc
#include "case.h"
void sweep(int n, int m, double a[n][m]);

#ifndef DRIVER
void sweep(int n, int m, double a[n][m]) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m - 1; j++)
      a[i][j] = 0.25 * (a[i - 1][j - 1] + a[i - 1][j + 1]) + a[i][j];
}
#else
int main(void) {
  double *a = doubles(20 * 300, 1);
  sweep(20, 300, (double(*)[300])a);
  SHOW(a, 20 * 300);
}
#endif
