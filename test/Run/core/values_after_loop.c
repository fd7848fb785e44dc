// RUN: %check-run %s
// A temporary and the index are read after the loop, also when it runs no iteration.
// must: cpu
#include "case.h"
double squares(int n, double *a, int *end);

#ifndef DRIVER
double squares(int n, double *a, int *end) {
  double t = -1;
  int i = 77;
  for (i = 3; i < n; i++) {
    t = a[i] + i;
    a[i] = t * t;
  }
  *end = i;
  return t;
}
#else
int main(void) {
  double *a = doubles(999, 1);
  int sizes[] = {999, 4, 0}, end;
  for (int k = 0; k < 3; k++) {
    double t = squares(sizes[k], a, &end);
    printf("%a %d\n", t, end);
  }
  SHOW(a, 999);
}
#endif
