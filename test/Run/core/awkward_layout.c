// RUN: %check-run %s
// Loops under an unbraced if/else, after a label, sharing a line, and with macro bounds.
// must: cpu gpu acc
#include "case.h"
#define LAST(n) ((n) - 1)
void pick(int mode, int n, double *a, double *b);

#ifndef DRIVER
void pick(int mode, int n, double *a, double *b) {
  int i;
  if (mode == 0) for (i = 0; i < n; i++) a[i] += b[i]; else for (i = 0; i <= LAST(n); i++) b[i] -= a[i];
  switch (mode) {
  case 1: for (i = 0; i < n; i++) a[i] *= b[i]; // déjà vu: a comment stays
    break;
  default: break;
  }
}
#else
int main(void) {
  double *a = doubles(600, 1), *b = doubles(600, 2);
  for (int mode = 0; mode < 3; mode++)
    pick(mode, 600, a, b);
  SHOW(a, 600), SHOW(b, 600);
}
#endif
