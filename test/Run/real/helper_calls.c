// RUN: %check-run %s
// The loop body is calls: one reads through a pointer, one writes a row, one is from libm.
// must: cpu gpu
#include "case.h"
#include <math.h>
void normalize(int n, int m, const double *in, double *out);

#ifndef DRIVER
static double norm(int m, const double *row) {
  double s = 0;
  for (int j = 0; j < m; j++)
    s += row[j] * row[j];
  return sqrt(s);
}
void divide(int m, const double *row, double by, double *to) {
  int j = 0;
  double carry = 0;
  while (j < m) {
    carry = 0.5 * carry + row[j] / by;
    to[j++] = carry;
  }
}
void normalize(int n, int m, const double *in, double *out) {
  for (int i = 0; i < n; i++)
    divide(m, in + i * m, norm(m, in + i * m), out + i * m);
}
#else
int main(void) {
  double *in = doubles(50 * 30, 1), *out = doubles(50 * 30, 2);
  normalize(50, 30, in, out);
  normalize(49, 30, in, in + 30);
  SHOW(in, 50 * 30), SHOW(out, 50 * 30);
}
#endif
