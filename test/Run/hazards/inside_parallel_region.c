// RUN: %check-run %s
// The program already uses OpenMP, in a loop that must come through as it is.
#include "case.h"
void two_steps(int n, double *a);

#ifndef DRIVER
void two_steps(int n, double *a) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] += 1;
  for (int i = 1; i < n; i++)
    a[i] -= 0.5 * a[i - 1];
}
#else
int main(void) {
  double *a = doubles(3000, 1);
  two_steps(3000, a);
  SHOW(a, 3000);
}
#endif
