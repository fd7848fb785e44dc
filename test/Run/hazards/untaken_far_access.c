// RUN: %check-run %s
// A branch that is never taken names an address that wraps around; the overlap is still there.
#include "case.h"
void relay(long n, long far, const int *use_far, const double *in, double *out);

#ifndef DRIVER
void relay(long n, long far, const int *use_far, const double *in, double *out) {
  for (long i = 0; i < n; i++)
    out[i] = use_far[i] ? in[i + far] : in[i] + 1;
}
#else
int main(void) {
  double *a = doubles(2001, 1), *b = doubles(2000, 2);
  int *never = ints(2000, 3, 1);
  relay(2000, -(1L << 59), never, a, a + 1);
  relay(2000, 1L << 40, never, a, b);
  SHOW(a, 2001), SHOW(b, 2000);
}
#endif
