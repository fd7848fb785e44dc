// A linear step is constant only while a no-wrap assumption holds.
// RUN: %check-run %s
#include "case.h"
void fill(int n, long *a, unsigned u);

#ifndef DRIVER
void fill(int n, long *a, unsigned u) {
  long k = 0;
  for (int i = 0; i < n; i++) {
    a[i] = k;
    k += (long)(u + 1) - (long)u;
  }
}
#else
int main(void) {
  long a[100];
  fill(100, a, -1u);
  SHOW(a, 100);
}
#endif
