// A callee whose return type is defined in its own definition cannot be copied.
// RUN: %check-run %s
#include "case.h"
void run(int steps, int n, double *a);

#ifndef DRIVER
enum status { DONE, FAILED } step(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] /= 3;
  return DONE;
}

void run(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++)
    step(n, a);
}
#else
int main(void) {
  double *a = doubles(100, 1);
  run(3, 100, a);
  SHOW(a, 100);
}
#endif
