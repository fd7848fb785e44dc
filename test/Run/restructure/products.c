// Sums of products run in register tiles, wherever the sum is kept.
// RUN: %check-run %s --targets=cpu,simd
// must: cpu
#include "case.h"
#include <stddef.h>
void in_place(int n, int m, int p, const double *a, const double *b, double *c);
void in_scalar(size_t n, size_t m, size_t p, const double *a, const double *b, double *c);
void factorize(int n, double (*a)[n]);

#ifndef DRIVER
void in_place(int n, int m, int p, const double *a, const double *b, double *c) {
  int i, j, k;
  for (i = 0; i < n; i++) // restructured: register tiling, distribution
    for (j = 0; j <= i; j++) {
      c[i * m + j] *= 0.5;
      for (k = 0; k < p; k++)
        c[i * m + j] += a[i * p + k] * b[j * p + k];
    }
}

void in_scalar(size_t n, size_t m, size_t p, const double *a, const double *b, double *c) {
  for (size_t i = 0; i < n; i++) { // restructured: register tiling, scalar expansion
    const double *row = a + i * p;
    for (size_t j = 0; j < m; j++) {
      double sum = 0;
      for (size_t k = 0; k < p; k++)
        sum = sum + row[k] * b[k * m + j];
      c[i * m + j] = sum;
    }
  }
}

void factorize(int n, double (*a)[n]) {
  for (int i = 0; i < n; i++) { // restructured: register tiling, wavefront
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[k][j];
      a[i][j] /= a[j][j];
    }
    for (int j = i; j < n; j++)
      for (int k = 0; k < i; k++)
        a[i][j] -= a[i][k] * a[k][j];
  }
}
#else
int main(void) {
  double *a = doubles(71 * 71, 1), *b = doubles(71 * 71, 2), *c = doubles(71 * 71, 3);
  in_place(71, 71, 67, a, b, c);
  in_place(30, 30, 30, c, b, c + 1);
  in_place(9, 9, 0, 0, 0, c);
  SHOW(c, 71 * 71);
  in_scalar(69, 71, 35, a, b, c);
  in_scalar(20, 20, 20, a, c, c);
  in_scalar(0, 20, 20, 0, 0, 0);
  factorize(71, (double(*)[71])a);
  SHOW(a, 71 * 71), SHOW(c, 71 * 71);
}
#endif
