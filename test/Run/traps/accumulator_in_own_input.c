// The accumulator is an element of an array that the loop reads.
// RUN: %check-run %s
#include "case.h"
void fold(int n, const int *a, int *b);

#ifndef DRIVER
void fold(int n, const int *a, int *b) {
  for (int i = 0; i < n; i++)
    b[n - 1] += (a[i] + b[i]) * 3 % 97;
}
#else
int main(void) {
  int *a = ints(1000, 1, 1000), *b = ints(1000, 2, 1000);
  fold(1000, a, b);
  SHOW(b, 1000);
}
#endif
