// A device function starts right where a copied callee ends.
// RUN: %check-run %s
#include "case.h"
void run(int steps, int n, double *a);

#ifndef DRIVER
void step(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] /= 3;
}double half(double x) { return x / 2; }

void run(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++) {
    step(n, a);
    for (int i = 0; i < n; i++)
      a[i] = half(a[i]);
  }
}
#else
int main(void) {
  double *a = doubles(100, 1);
  run(3, 100, a);
  SHOW(a, 100);
}
#endif
