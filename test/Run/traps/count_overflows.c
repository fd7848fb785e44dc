// GCC computes the number of iterations of an empty loop, and overflows.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
void clear(int first, int n, double *a);

#ifndef DRIVER
void clear(int first, int n, double *a) {
  for (int i = 1; i < n; i++)
    a[i] = 0;
  for (int i = first; i < n; i += 3)
    a[i] = 1;
}
#else
int main(void) {
  double *a = doubles(600, 1);
  clear(2, 600, a);
  clear(2147483647, -2147483647 - 1, NULL);
  SHOW(a, 600);
}
#endif
