// RUN: %check-run %s
// Elements that the loop skips keep their host values: map(from:) alone would clobber them.
// must: cpu gpu acc
#include "case.h"
void sprinkle(int n, const double *in, double *even, double *some);

#ifndef DRIVER
void sprinkle(int n, const double *in, double *even, double *some) {
  for (int i = 0; i < n; i++) {
    even[2 * i] = in[i];
    if (in[i] > some[i])
      some[i] = 1;
  }
}
#else
int main(void) {
  double *in = doubles(700, 1), *even = doubles(1399, 2), *some = doubles(700, 3);
  sprinkle(700, in, even, some);
  SHOW(even, 1399), SHOW(some, 700);
}
#endif
