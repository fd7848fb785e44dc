// Loops that follow each other share one data region.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu acc
// max-copies: 7
#include "case.h"
void chain(int n, const double *a, double *b, double *c);
double smooth(const double *in, double *out);

#ifndef DRIVER
void chain(int n, const double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    b[i] = 2 * a[i];
  for (int i = 1; i < n; i++)
    c[i] = b[i] - b[i - 1];
  for (int i = 0; i < n; i++) b[i] += a[i];
}

double smooth(const double *in, double *out) {
  double work[500];
  int i;
  for (i = 0; i < 500; i++)
    work[i] = in[i] * in[i];
  for (i = 1; i < 499; i++)
    out[i] = work[i - 1] + work[i + 1];
  return out[7];
}
#else
int main(void) {
  double *a = doubles(900, 1), *b = doubles(900, 2), *c = doubles(900, 3);
  chain(900, a, b, c);
  printf("%a\n", smooth(b, a));
  chain(20, a, b, a);
  chain(20, a, b + 1, b);
  chain(1, a, b, 0);
  chain(0, 0, 0, 0);
  SHOW(a, 900), SHOW(b, 900), SHOW(c, 900);
}
#endif
