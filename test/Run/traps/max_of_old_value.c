// The value that is kept is not the one that is compared.
// RUN: %check-run %s
#include "case.h"
int pick(int n, int *a);

#ifndef DRIVER
int pick(int n, int *a) {
  int m = 0;
  for (int i = 0; i < n; i++) {
    int old = a[i];
    a[i] = 1000 - old;
    if (a[i] > m)
      m = old;
  }
  return m;
}
#else
int main(void) {
  int *a = ints(1000, 1, 1000);
  a[999] = 3;
  printf("%d\n", pick(1000, a));
}
#endif
