// Under simd, Clang moves a store past a load that a guard lets name the same element.
// RUN: %check-run %s
#include "case.h"
void f(int n, int k, int *a);

#ifndef DRIVER
void f(int n, int k, int *a) {
  for (int i = 0; i < n; i++) {
    a[2 * i] = i;
    a[2 * i + 1] = a[2 * (i + k)] + 1;
  }
}
#else
int main(void) {
  int *a = ints(2000, 1, 1000);
  f(1000, 0, a);
  SHOW(a, 2000);
}
#endif
