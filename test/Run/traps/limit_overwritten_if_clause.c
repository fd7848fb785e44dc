// An if clause does not make OpenMP read the limit again.
// RUN: %check-run %s
#include "case.h"
void clear(int k, int *a);

#ifndef DRIVER
void clear(int k, int *a) {
  for (int i = 0; i < a[k]; i++)
    a[i] = 0;
}
#else
int main(void) {
  int *a = ints(1000, 1, 50);
  a[5] = 1000;
  clear(5, a);
  SHOW(a, 1000);
}
#endif
