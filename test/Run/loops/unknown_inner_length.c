// Inner loops that end when the data says so, and calls of libm.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
#include <math.h>
void halve(int n, const int *length, double *a, double (*rows)[16]);

#ifndef DRIVER
void halve(int n, const int *length, double *a, double (*rows)[16]) {
  for (int i = 0; i < n; i++) {
    while (fabs(a[i]) > 1)
      a[i] = sqrt(fabs(a[i])) / 2;
    rows[i][0] = a[i];
    for (int j = 1; j < length[i]; j++)
      rows[i][j] = rows[i][j - 1] * 2;
  }
}
#else
int main(void) {
  double *a = doubles(300, 1), *rows = doubles(300 * 16, 2);
  halve(300, ints(300, 3, 17), a, (double(*)[16])rows);
  SHOW(a, 300), SHOW(rows, 300 * 16);
}
#endif
