// A falling second counter beside an unsigned index.
// RUN: %check-run %s
#include "case.h"
void flip(unsigned n, long k, const double *a, double *b);

#ifndef DRIVER
void flip(unsigned n, long k, const double *a, double *b) {
  for (unsigned i = 0; i < n; i++) {
    b[k] = a[i];
    k--;
  }
}
#else
int main(void) {
  double *a = doubles(1000, 1), *b = doubles(1000, 2);
  flip(1000, 999, a, b);
  SHOW(b, 1000);
}
#endif
