// Buffers that change roles stay on the device, each as long as any role needs.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu acc
// max-copies: 10
#include "case.h"
void swap(int steps, int n, double *now, double *next);
void rotate(int steps, int n, double *old, double *now, double *next);

#ifndef DRIVER
void swap(int steps, int n, double *now, double *next) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      next[i] = (now[i - 1] + now[i + 1]) / 2;
    double *other = now;
    now = next;
    next = other;
  }
}

void rotate(int steps, int n, double *old, double *now, double *next) {
  double *spare;
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      next[i] = now[i] - old[i] / 2 + now[i + 1] / 4;
    spare = old, old = now, now = next, next = spare;
  }
}
#else
int main(void) {
  double *a = doubles(900, 1), *b = doubles(900, 2), *c = doubles(900, 3);
  swap(9, 900, a, b);
  rotate(11, 900, a, b, c);
  // After one step, the second buffer's last element has not been needed.
  double *shorter = doubles(19, 4);
  swap(1, 20, a, shorter);
  swap(4, 20, a, a + 3);
  swap(0, 20, 0, 0);
  SHOW(a, 900), SHOW(b, 900), SHOW(c, 900), SHOW(shorter, 19);
}
#endif
