// RUN: %check-run %s
// x lags one iteration behind i, so the first iteration can collide with a late one.
#include "case.h"
int lag(int len, int x, int *a);

#ifndef DRIVER
int lag(int len, int x, int *a) {
  for (int i = 0; i < len; i++) {
    a[x] = i;
    x = i;
  }
  return x;
}
#else
int main(void) {
  int *a = ints(1600, 1, 9);
  printf("%d\n", lag(1600, 1598, a));
  SHOW(a, 1600);
}
#endif
