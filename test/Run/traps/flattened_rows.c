// Subscripts that run over the end of a declared row.
// RUN: %check-run %s
// must: cpu
#include "case.h"
void spill(int n, int m, double (*a)[10]);

#ifndef DRIVER
void spill(int n, int m, double (*a)[10]) {
  for (int i = 0; i < n; i++) {
    double *row = a[i];
    for (int j = 0; j < m; j++)
      row[j] = row[j] * 0.5 + i;
  }
}
#else
int main(void) {
  double *a = doubles(1010, 1);
  spill(100, 10, (double(*)[10])a);
  spill(100, 11, (double(*)[10])a);
  SHOW(a, 1010);
}
#endif
