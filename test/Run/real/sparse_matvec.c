// RUN: %check-run %s
// The range of x that is read is known only from the contents of column.
// must: cpu
#include "case.h"
void spmv(int n, const int *start, const int *column, const double *value, const double *x, double *y);

#ifndef DRIVER
void spmv(int n, const int *start, const int *column, const double *value, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    for (int k = start[i]; k < start[i + 1]; k++)
      s += value[k] * x[column[k]];
    y[i] = s / 4096;
  }
}
#else
int main(void) {
  int *start = ints(401, 1, 9), *column = ints(2400, 2, 400);
  for (int i = 0; i <= 400; i++)
    start[i] = 6 * i;
  double *value = doubles(2400, 3), *x = doubles(400, 4), *y = doubles(400, 5);
  spmv(400, start, column, value, x, y);
  spmv(400, start, column, value, x, x);
  SHOW(x, 400), SHOW(y, 400);
}
#endif
