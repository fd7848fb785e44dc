// An element that every branch accesses exists, and one that all write needs no copy in.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
void sign(int n, const double *in, int *out);

#ifndef DRIVER
void sign(int n, const double *in, int *out) {
  for (int i = 0; i < n; i++)
    if (in[i] < 0)
      out[i] = -1;
    else
      out[i] = 1;
}
#else
int main(void) {
  int *out = ints(700, 1, 9);
  sign(700, doubles(700, 2), out);
  SHOW(out, 700);
}
#endif
