// Under simd, Clang moves a store past a load of the same iteration.
// RUN: %check-run %s
#include "case.h"
void f(int n, int *restrict a, const int *restrict c);

#ifndef DRIVER
void f(int n, int *restrict a, const int *restrict c) {
  for (int i = 0; i < n; i++) {
    a[2 * i] = i;
    int t = a[2 * i + (c[i] & 1)];
    a[2 * i + 1] = t + 1;
  }
}
#else
int main(void) {
  int *a = ints(2000, 1, 1000), *c = ints(1000, 2, 2);
  f(1000, a, c);
  SHOW(a, 2000);
}
#endif
