// RUN: %check-run %s
// Matrices as arrays of separately allocated rows.
// must: cpu
#include "case.h"
void smooth(int n, int m, double **in, double **out);

#ifndef DRIVER
void smooth(int n, int m, double **in, double **out) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 0; j < m; j++)
      out[i][j] = (in[i - 1][j] + in[i][j] + in[i + 1][j]) / 3;
}
#else
int main(void) {
  double *in[60], *out[60];
  for (int i = 0; i < 60; i++)
    in[i] = doubles(80, i), out[i] = doubles(80, 100 + i);
  smooth(60, 80, in, out);
  smooth(60, 80, out, out);
  for (int i = 0; i < 60; i++)
    SHOW(out[i], 80);
}
#endif
