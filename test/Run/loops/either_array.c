// A flag picks the array, and the other one may be null.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
void pick(int n, int mode, double *a, double *b);

#ifndef DRIVER
void pick(int n, int mode, double *a, double *b) {
  for (int i = 0; i < n; i++)
    if (mode)
      a[i] += 1;
    else
      b[i] += 2;
}
#else
int main(void) {
  double *a = doubles(400, 1), *b = doubles(400, 2);
  pick(400, 1, a, NULL);
  pick(400, 0, NULL, b);
  SHOW(a, 400), SHOW(b, 400);
}
#endif
