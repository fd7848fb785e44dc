// Clang drops a section's lower bound if it can tell that the bound is negative.
// RUN: %check-run %s
// must: gpu
#include "case.h"
void near(int offset, const double *in, double *out);

#ifndef DRIVER
void near(int offset, const double *in, double *out) {
  for (int i = 0; i < 17; i++)
    out[i] = in[i - 2] - in[i + offset];
}
#else
int main(void) {
  double *in = doubles(21, 1), *out = doubles(17, 2);
  near(2, in + 2, out);
  SHOW(out, 17);
}
#endif
