// GCC runs no iteration of a dynamic loop whose unsigned index falls.
// RUN: %check-run %s
#include "case.h"
void sums(unsigned n, const long *restrict x, long *restrict out);

#ifndef DRIVER
void sums(unsigned n, const long *restrict x, long *restrict out) {
  for (unsigned i = n; i > 0; i--) {
    long s = 0;
    for (unsigned j = 0; j < i; j++)
      s += x[j];
    out[i - 1] = s;
  }
}
#else
int main(void) {
  long *x = malloc(2000 * sizeof *x), *out = calloc(2000, sizeof *out);
  for (int i = 0; i < 2000; i++)
    x[i] = i;
  sums(2000, x, out);
  SHOW(out, 2000);
}
#endif
