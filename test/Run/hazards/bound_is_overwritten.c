// RUN: %check-run %s
// The loop's own stores can change its bound.
#include "case.h"
void fill(const int *n, int *a);

#ifndef DRIVER
void fill(const int *n, int *a) {
  for (int i = 0; i < *n; i++)
    a[i] = 7;
}
#else
int main(void) {
  int *a = ints(2000, 1, 99);
  a[1000] = 2000;
  fill(&a[1000], a);
  SHOW(a, 2000);
}
#endif
