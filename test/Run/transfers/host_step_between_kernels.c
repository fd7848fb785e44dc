// The host reads and changes one element between kernels: only that element needs to cross.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu
// max-copies: 2
#include "case.h"
#include <stdio.h>
void relax(int steps, int n, double *a);

#ifndef DRIVER
void relax(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++)
      a[i] = 0.5 * a[i] + 1;
    printf("%a\n", a[n / 2]);
    a[0] = t;
  }
}
#else
int main(void) {
  double *a = doubles(3000, 1);
  relax(10, 3000, a);
  SHOW(a, 3000);
}
#endif
