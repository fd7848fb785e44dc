// RUN: %check-run %s
// j advances with i: it is linear, and c is not a reduction.
// must: cpu
#include "case.h"
int accumulate(int len, int j, const double *a, const double *b, double *c);

#ifndef DRIVER
int accumulate(int len, int j, const double *a, const double *b, double *c) {
  for (int i = 0; i < len; i++) {
    c[j] += a[i] * b[i];
    j++;
  }
  return j;
}
#else
int main(void) {
  double *a = doubles(800, 1), *b = doubles(800, 2), *c = doubles(810, 3);
  printf("%d\n", accumulate(800, 10, a, b, c));
  printf("%d\n", accumulate(0, 4, a, b, c));
  SHOW(c, 810);
}
#endif
