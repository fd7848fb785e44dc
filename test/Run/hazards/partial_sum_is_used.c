// RUN: %check-run %s
// It looks like a reduction, but each partial sum is stored.
#include "case.h"
long prefix(int n, const int *in, int *out);

#ifndef DRIVER
long prefix(int n, const int *in, int *out) {
  long s = 0;
  for (int i = 0; i < n; i++) {
    s += in[i];
    out[i] = (int)s;
  }
  return s;
}
#else
int main(void) {
  int *out = ints(3000, 2, 9);
  printf("%ld\n", prefix(3000, ints(3000, 1, 99), out));
  SHOW(out, 3000);
}
#endif
