// An array that only passes values between kernels never crosses.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu acc
// max-copies: 2
#include "case.h"
void smooth(int steps, double *a);

#ifndef DRIVER
void smooth(int steps, double *a) {
  double slope[999];
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < 999; i++)
      slope[i] = a[i + 1] - a[i];
    for (int i = 1; i < 999; i++)
      a[i] += (slope[i] - slope[i - 1]) / 4;
  }
}
#else
int main(void) {
  double *a = doubles(1000, 1);
  smooth(7, a);
  SHOW(a, 1000);
}
#endif
