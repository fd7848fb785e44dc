// RUN: %check-run %s
// The lower triangle is written from the upper one: no two iterations meet.
// must: cpu gpu acc
#include "case.h"
void mirror(int n, double a[][64]);

#ifndef DRIVER
void mirror(int n, double a[][64]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i][j] = a[j][i];
}
#else
int main(void) {
  double *a = doubles(64 * 64, 1);
  mirror(64, (double(*)[64])a);
  SHOW(a, 64 * 64);
}
#endif
