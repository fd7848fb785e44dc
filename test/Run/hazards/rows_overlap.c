// RUN: %check-run %s
// a[i * stride + j] is a matrix only while the row length is at most the stride.
#include "case.h"
void bump(int n, int m, int stride, double *a);

#ifndef DRIVER
void bump(int n, int m, int stride, double *a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i * stride + j] = a[i * stride + j] * 0.5 + i;
}
#else
int main(void) {
  double *a = doubles(60 * 40, 1);
  bump(60, 40, 40, a);
  bump(60, 40, 39, a);
  bump(60, 40, 0, a);
  bump(60, 40, -40, a + 59 * 40);
  SHOW(a, 60 * 40);
}
#endif
