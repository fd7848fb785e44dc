// Whatever the host does between kernels sees the current values.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu
#include "case.h"
long mixed(int steps, int n, double *a, double *log);
void calling(int steps, int n, double *a);
void gaps(int steps, int n, double *restrict a, double *restrict between);

#ifndef DRIVER
long mixed(int steps, int n, double *a, double *log) {
  long positive = 0;
  for (int t = 0; t < steps; t++) {
    a[t] += 1; for (int i = 0; i < n; i++) a[i] = a[i] / 2 - t; log[t] = a[n - 1 - t];
    for (int i = 1; i < n; i++) // A loop of the host's.
      a[i] += a[i - 1] / 8;
    for (int again = 0; again < 2; again++) {
      for (int i = 0; i < n; i++)
        positive += a[i] > 0;
      if (positive % 2)
        a[again] = 50;
    }
  }
  return positive;
}

static void scale(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] *= 1.5;
}
void calling(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++)
      a[i] -= t;
    scale(n, a);
  }
}

void gaps(int steps, int n, double *restrict a, double *restrict between) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++)
      a[2 * i] += 1;
    *between += 1;
  }
}
#else
int main(void) {
  double *a = doubles(500, 1), *log = doubles(6, 2);
  printf("%ld\n", mixed(6, 500, a, log));
  printf("%ld\n", mixed(6, 400, a, a + 100));
  calling(3, 500, a);
  gaps(3, 250, a, log);
  gaps(3, 250, a, a + 7);
  SHOW(a, 500), SHOW(log, 6);
}
#endif
