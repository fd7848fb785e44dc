// The count fits only under an assumption of the if clause.
// RUN: %check-run %s
#include "case.h"
long visit(int lo, int hi);

#ifndef DRIVER
long visit(int lo, int hi) {
  long s = 0;
  for (int i = lo; i < hi; i++)
    if ((unsigned)i < 10u)
      s += i;
  return s;
}
#else
int main(void) {
  printf("%ld\n", visit(-1100000000, 1100000000));
}
#endif
