// RUN: %check-run %s
// With permission a floating-point sum is a reduction; these terms add exactly in any order.
// must: cpu gpu acc
// options: --fp-reassociate
#include "case.h"
double dot(int n, const int *a, const int *b);

#ifndef DRIVER
double dot(int n, const int *a, const int *b) {
  double s = 0;
  for (int i = 0; i < n; i++)
    s += (double)a[i] * b[i];
  return s;
}
#else
int main(void) {
  printf("%a\n", dot(5000, ints(5000, 1, 999), ints(5000, 2, 999)));
}
#endif
