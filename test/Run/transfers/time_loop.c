// The arrays cross once in each direction, not once a step.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu
// max-copies: 4
#include "case.h"
void diffuse(int steps, int n, double *a, double *b);

#ifndef DRIVER
void diffuse(int steps, int n, double *a, double *b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      b[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
    for (int i = 1; i < n - 1; i++)
      a[i] = (b[i - 1] + b[i] + b[i + 1]) / 3;
  }
}
#else
int main(void) {
  double *a = doubles(3000, 1), *b = doubles(3000, 2);
  diffuse(20, 3000, a, b);
  SHOW(a, 3000), SHOW(b, 3000);
}
#endif
