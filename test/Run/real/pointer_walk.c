// RUN: %check-run %s
// A while loop that counts with pointers.
// must: cpu
#include "case.h"
double *negate(const double *from, const double *end, double *to);

#ifndef DRIVER
double *negate(const double *from, const double *end, double *to) {
  while (from != end)
    *to++ = -*from++;
  return to;
}
#else
int main(void) {
  double *a = doubles(3000, 1), *b = doubles(3000, 2);
  printf("%td\n", negate(a, a + 3000, b) - b);
  printf("%td\n", negate(a, a + 2999, a + 1) - a);
  SHOW(a, 3000), SHOW(b, 3000);
}
#endif
