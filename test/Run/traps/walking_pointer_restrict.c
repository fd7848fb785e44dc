// An inner loop walks a pointer over the written array.
// RUN: %check-run %s
#include "case.h"
void sums(int n, const int *restrict go, double *restrict a);

#ifndef DRIVER
void sums(int n, const int *restrict go, double *restrict a) {
  for (int i = 0; i < n; i++) {
    double s = 0;
    const double *p = a;
    for (int j = 0; j < i; j++) {
      s += *p;
      if (go[j])
        p++;
    }
    a[i] = s / (i + 1);
  }
}
#else
int main(void) {
  double *a = doubles(2000, 1);
  sums(2000, ints(2000, 2, 2), a);
  SHOW(a, 2000);
}
#endif
