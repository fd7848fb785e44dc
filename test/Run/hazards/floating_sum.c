// RUN: %check-run %s
// Reordering this sum changes its last bits, which the default must not do.
#include "case.h"
double sum(int n, const double *a);

#ifndef DRIVER
double sum(int n, const double *a) {
  double s = 0;
  for (int i = 0; i < n; i++)
    s += a[i] * a[i] * a[i];
  return s;
}
#else
int main(void) {
  printf("%a\n", sum(50000, doubles(50000, 1)));
}
#endif
