// `simd` stores its index, so two such loops with one index need a barrier.
// RUN: %check-run %s --targets=cpu
// must: cpu
#include "case.h"
void thirds(int n, int m, double *restrict a, double *restrict b);

#ifndef DRIVER
void thirds(int n, int m, double *restrict a, double *restrict b) {
  int i;
  for (i = 0; i < n; i++)
    a[i] = a[i] / 3;
  for (i = 0; i < m; i++)
    b[i] = b[i] / 3;
}
#else
int main(void) {
  double *a = doubles(300000, 1), *b = doubles(2, 2);
  thirds(300000, 2, a, b);
  SHOW(a, 300000), SHOW(b, 2);
}
#endif
