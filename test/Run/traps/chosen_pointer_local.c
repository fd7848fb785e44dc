// A chosen pointer may be the local array that is written.
// RUN: %check-run %s
#include "case.h"
double run(int which);

#ifndef DRIVER
double run(int which) {
  double a[1000] = {1}, b[1000] = {2};
  for (int i = 1; i < 1000; i++) {
    const double *from = which ? a : b;
    a[i] = from[i - 1] + 1;
  }
  return a[999];
}
#else
int main(void) {
  printf("%g\n", run(1));
}
#endif
