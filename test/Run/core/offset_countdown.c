// RUN: %check-run %s
// A descending, strided loop over a window that starts before the pointer.
// must: cpu gpu acc
#include "case.h"
void window(long lo, long hi, const double *in, double *out);

#ifndef DRIVER
void window(long lo, long hi, const double *in, double *out) {
  for (long i = hi; i >= lo; i -= 3)
    out[i] = in[i - 5] - in[i + 5];
}
#else
int main(void) {
  double *in = doubles(1010, 1), *out = doubles(1000, 2);
  window(-500, 499, in + 505, out + 500);
  SHOW(out, 1000);
}
#endif
