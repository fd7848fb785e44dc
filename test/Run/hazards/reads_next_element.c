// RUN: %check-run %s
// An anti-dependence.
#include "case.h"
void shift(int n, double *a);

#ifndef DRIVER
void shift(int n, double *a) {
  for (int i = 0; i < n - 1; i++)
    a[i] = a[i + 1] + 1;
}
#else
int main(void) {
  double *a = doubles(4000, 1);
  shift(4000, a);
  SHOW(a, 4000);
}
#endif
