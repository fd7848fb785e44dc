// Limits made with a shift, a mask, an absolute value and a pointer difference.
// RUN: %check-run %s
// must: cpu simd
#include "case.h"
#include <stdlib.h>
void power(int bits, double *a);
void others(int n, const double *from, const double *to, double *a);

#ifndef DRIVER
void power(int bits, double *a) {
  for (int i = 0; i < 1 << bits; i++)
    a[i] = a[i + (1 << bits)] + i;
}
void others(int n, const double *from, const double *to, double *a) {
  for (int i = 0; i < (n & ~3); i += 4)
    a[i + 3] += a[i];
  for (int i = 0; i < abs(n); i++)
    a[i] += 1;
  for (long i = 0; i < to - from; i++)
    a[i] -= from[i];
}
#else
int main(void) {
  double *a = doubles(512, 1), *b = doubles(300, 2);
  power(8, a);
  others(511, b, b + 300, a);
  others(-512, a + 1, a + 512, a);
  SHOW(a, 512);
}
#endif
