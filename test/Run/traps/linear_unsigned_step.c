// A 64-bit counter with a 32-bit unsigned step.
// RUN: %check-run %s
#include "case.h"
void offsets(int n, unsigned size, long *a);

#ifndef DRIVER
void offsets(int n, unsigned size, long *a) {
  long at = 0;
  for (int i = 0; i < n; i++) {
    a[i] = at;
    at += size;
  }
}
#else
int main(void) {
  long *a = malloc(200000 * sizeof *a);
  offsets(200000, 1u << 20, a);
  SHOW(a, 200000);
}
#endif
