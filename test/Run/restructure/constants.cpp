// A constant stays one, and stays in scope for the types that use it.
// RUN: %check-run %s --targets=cpu
#include "case.h"
typedef void kernel(int n, int m, double *a, double *b);
kernel const_in_type, const_shared;

#ifndef DRIVER
#define TMP(t) double t[W] = {}
void const_in_type(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    const int W = 2;
    for (int k = 0; k < m; k++) { TMP(t); t[1] = b[k * n + i]; a[i] += t[1]; }
  }
}

void const_shared(int n, int m, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    const int W = 2, v = a[i] + 9;
    for (int k = 0; k < m; k++) switch (k) { case W: a[i] += b[k * n + i] * v; }
  }
}
#else
int main(void) {
  kernel *all[] = {const_in_type,
                   const_shared};
  for (size_t k = 0; k < sizeof all / sizeof *all; k++) {
    double *a = doubles(3 * 70, 1), *b = doubles(70 * 19, 2);
    all[k](70, 19, a, b);
    SHOW(a, 3 * 70);
  }
}
#endif
