// Rows of a variable-length array, each used up to a length from memory.
// RUN: %check-run %s
// must: cpu
#include "case.h"
void clear(int n, int m, const int *length, double a[n][m]);

#ifndef DRIVER
void clear(int n, int m, const int *length, double a[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < length[i]; j++)
      a[i][j] = i;
}
#else
int main(void) {
  double *a = doubles(200 * 12, 1);
  clear(200, 12, ints(200, 2, 13), (double(*)[12])a);
  SHOW(a, 200 * 12);
}
#endif
