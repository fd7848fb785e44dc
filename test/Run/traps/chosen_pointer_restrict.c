// A pointer chosen in the loop is based on the written one.
// RUN: %check-run %s
#include "case.h"
void prefix(int n, double *restrict a);

#ifndef DRIVER
void prefix(int n, double *restrict a) {
  for (int i = 0; i < n; i++) {
    const double *before = i > 0 ? &a[i - 1] : &a[0];
    a[i] += *before;
  }
}
#else
int main(void) {
  double *a = doubles(200000, 1);
  prefix(200000, a);
  SHOW(a, 200000);
}
#endif
