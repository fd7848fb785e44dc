// RUN: %check-run %s
// The accumulator is an element of the array being summed.
#include "case.h"
void sum_into(int n, const int *a, int *sum);

#ifndef DRIVER
void sum_into(int n, const int *a, int *sum) {
  for (int i = 0; i < n; i++)
    *sum += a[i];
}
#else
int main(void) {
  int *a = ints(3000, 1, 99);
  sum_into(3000, a, a + 1500);
  SHOW(a, 3000);
}
#endif
