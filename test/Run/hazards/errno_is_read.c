// RUN: %check-run %s
// errno is per thread, and the function reads it after the loop.
#include "case.h"
#include <errno.h>
#include <math.h>
int roots(int n, double *a);

#ifndef DRIVER
int roots(int n, double *a) {
  errno = 0;
  for (int i = 0; i < n; i++)
    a[i] = sqrt(a[i]);
  return errno == EDOM;
}
#else
int main(void) {
  double *a = (double *)calloc(3000, sizeof *a);
  a[2999] = -1;
  printf("%d\n", roots(3000, a));
}
#endif
