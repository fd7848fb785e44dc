// A callee changes a global that the time loop's kernel names.
// RUN: %check-run %s
#include "case.h"
void spread(int steps, double *a, double *b);

#ifndef DRIVER
int reach = 300000;
static void grow(void) { reach += 1000; }

void spread(int steps, double *a, double *b) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < reach; i++)
      a[i] += b[i];
    for (int i = 0; i < reach; i++)
      b[i] /= 2;
    grow();
  }
}
#else
int main(void) {
  double *a = doubles(310000, 1), *b = doubles(310000, 2);
  spread(5, a, b);
  SHOW(a, 310000), SHOW(b, 310000);
}
#endif
