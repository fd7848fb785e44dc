// A step that is known only at run time: the section ends at the last element used.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
void every(int n, int step, double *a);

#ifndef DRIVER
void every(int n, int step, double *a) {
  for (int i = 0; i < n; i += step)
    a[i] += i;
}
#else
int main(void) {
  double *a = doubles(995, 1);
  every(1000, 7, a);
  every(0, 0, NULL);
  every(-5, -1, NULL);
  SHOW(a, 995);
}
#endif
