// One team runs a time loop, or loops that follow each other.
// RUN: %check-run %s
// must: cpu
#include "case.h"
long fields(int steps, int n, double *e, double *f, double *h);
void chain(int n, const double *a, double *b, double *c);

#ifndef DRIVER
long fields(int steps, int n, double *e, double *f, double *h) {
  int t, i;
  long count = 0;
  for (t = 0; t < steps; t++) {
    for (i = 0; i < n - 1; i++)
      e[i] += (h[i + 1] - h[i]) / (t + 2);
    for (i = 0; i < n; i++)
      f[i] += h[i] / 3;
    double edge = e[n - 2]; h[0] = edge + f[1];for (i = 1; i < n; i++) {
      h[i] -= (e[i - 1] + f[n - i]) / 7;
      count += h[i] > 0;
    }
    count /= 2;
  }
  return count;
}

void chain(int n, const double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    b[i] = a[i] / 3;
  for (int i = 0; i < n; i++)
    c[i] = b[n - 1 - i] / 5;
}
#else
int main(void) {
  int n = 200000;
  double *a = doubles(n, 1), *b = doubles(n, 2), *c = doubles(n, 3);
  printf("%ld\n", fields(4, n, a, b, c));
  printf("%ld\n", fields(2, n, a, a, c));
  chain(n, a, b, c);
  chain(n, a, b, a);
  chain(0, 0, 0, 0);
  SHOW(a, n), SHOW(b, n), SHOW(c, n);
}
#endif
