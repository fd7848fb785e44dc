// A falling pointer beside an int index with a variable start.
// RUN: %check-run %s
#include "case.h"
void flip(int lo, int n, const double *a, double *last);

#ifndef DRIVER
void flip(int lo, int n, const double *a, double *last) {
  for (int i = lo; i < n; i++) {
    *last = a[i];
    last--;
  }
}
#else
int main(void) {
  double *a = doubles(200000, 1), *b = doubles(200000, 2);
  flip(0, 200000, a, b + 199999);
  SHOW(b, 200000);
}
#endif
