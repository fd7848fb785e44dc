// A static length shows that conditionally written elements exist.
// RUN: %check-run %s
// must: gpu acc
#include "case.h"
void mark(int n, const double in[static n], double out[static n]);

#ifndef DRIVER
void mark(int n, const double in[static n], double out[static n]) {
  for (int i = 0; i < n; i++)
    if (in[i] > 0)
      out[i] = 1;
}
#else
int main(void) {
  double *out = doubles(400, 1);
  mark(400, doubles(400, 2), out);
  SHOW(out, 400);
}
#endif
