// Clang 22 cannot capture a structured binding in an OpenMP region.
// RUN: %check-run %s
#include "case.h"
struct Shape { int n, fill; };
void fill(Shape s, double *a);

#ifndef DRIVER
void fill(Shape s, double *a) {
  auto [n, value] = s;
  for (int i = 0; i < n; i++)
    a[i] = value;
}
#else
int main() {
  double *a = doubles(1000, 1);
  fill({1000, 3}, a);
  SHOW(a, 1000);
}
#endif
