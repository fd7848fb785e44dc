// Data stays on the device while a time loop calls the functions with the kernels.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu acc
// max-copies: 8
#include "case.h"
void diffuse(int steps, int n, double *a, double *b);
long settle(int steps, int n, double *now, double *next);
void step(int n, const double *from, double *to);

#ifndef DRIVER
void step(int n, const double *from, double *to) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      to[i * n + j] = (from[(i - 1) * n + j] + from[(i + 1) * n + j]) / 2;
}

void diffuse(int steps, int n, double *a, double *b) {
  for (int t = 0; t < steps; t++) {
    step(n, a, b);
    step(n, b, a);
  }
}

static long positives(int count, const double *x) {
  long found = 0;
  for (int i = 0; i < count; i++)
    found += x[i] > 0.5;
  return found;
}

static long advance(int n, const double *from, double *to) {
  for (int i = 1; i < n - 1; i++)
    to[i] = (from[i - 1] + from[i + 1]) / 2;
  return positives(n - 2, to + 1);
}

long settle(int steps, int n, double *now, double *next) {
  long total = 0;
  for (int t = 0; t < steps; t++) {
    total += advance(n, now, next);
    double *other = now;
    now = next;
    next = other;
  }
  return total;
}
#else
int main(void) {
  double *a = doubles(900, 1), *b = doubles(900, 2);
  diffuse(9, 30, a, b);
  printf("%ld\n", settle(11, 900, a, b));
  diffuse(3, 4, a, a + 5);
  diffuse(3, 2, 0, 0);
  printf("%ld\n", settle(1, 20, a, doubles(19, 4)));
  SHOW(a, 900), SHOW(b, 900);
}
#endif
