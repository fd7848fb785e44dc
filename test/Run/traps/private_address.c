// A private copy has another address than its variable.
// RUN: %check-run %s
#include "case.h"
int total(int n, const int *restrict a, const int **restrict out);

#ifndef DRIVER
int total(int n, const int *restrict a, const int **restrict out) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += a[i];
    out[i] = &sum;
  }
  return out[0] == &sum && out[n - 1] == &sum;
}
#else
int main(void) {
  const int **out = malloc(200000 * sizeof *out);
  printf("%d\n", total(200000, ints(200000, 1, 100), out));
}
#endif
