// RUN: %check-run %s
// Symbolic strides, with the indices and the accumulator declared outside the nest.
// must: cpu gpu acc
#include "case.h"
void matmul(int m, int n, int p, const double *a, const double *b, double *c);

#ifndef DRIVER
void matmul(int m, int n, int p, const double *a, const double *b, double *c) {
  int i, j, k;
  double sum;
  for (i = 0; i < m; i++)
    for (j = 0; j < n; j++) {
      sum = 0;
      for (k = 0; k < p; k++)
        sum += a[i * p + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}
#else
int main(void) {
  double *a = doubles(37 * 29, 1), *b = doubles(29 * 41, 2), *c = doubles(37 * 41, 3);
  matmul(37, 41, 29, a, b, c);
  SHOW(c, 37 * 41);
  matmul(9, 9, 9, a, b, a);
  matmul(5, 5, 0, NULL, NULL, c);
  SHOW(a, 37 * 29), SHOW(c, 37 * 41);
}
#endif
