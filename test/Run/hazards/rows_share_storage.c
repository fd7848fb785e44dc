// RUN: %check-run %s
// Row pointers need not be distinct.
#include "case.h"
void scale_rows(int n, int m, double **rows);

#ifndef DRIVER
void scale_rows(int n, int m, double **rows) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      rows[i][j] = rows[i][j] * 0.5 + i;
}
#else
int main(void) {
  double *rows[40];
  for (int i = 0; i < 40; i++)
    rows[i] = i < 39 ? doubles(50, i) : rows[0];
  scale_rows(40, 50, rows);
  for (int i = 0; i < 40; i++)
    SHOW(rows[i], 50);
}
#endif
