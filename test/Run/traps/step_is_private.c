// The body sets the step.
// RUN: %check-run %s
#include "case.h"
void mark(int n, int s, double *a);

#ifndef DRIVER
void mark(int n, int s, double *a) {
  for (int i = 0; i < n; i += s) {
    a[i] = 1;
    s = 2;
  }
}
#else
int main(void) {
  double *a = doubles(1000, 1);
  mark(1000, 1, a);
  SHOW(a, 1000);
}
#endif
