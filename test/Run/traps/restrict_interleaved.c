// Restrict pointers may interleave, so their sections overlap.
// RUN: %check-run %s
#include "case.h"
void shift(int n, double *restrict re, double *restrict im);

#ifndef DRIVER
void shift(int n, double *restrict re, double *restrict im) {
  for (int i = 0; i < n; i++) {
    re[2 * i] += 1;
    im[2 * i] += 2;
  }
}
#else
int main(void) {
  double *z = doubles(2000, 1);
  shift(1000, z, z + 1);
  SHOW(z, 2000);
}
#endif
