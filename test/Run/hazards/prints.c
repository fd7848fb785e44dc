// RUN: %check-run %s
// Output keeps its order.
#include "case.h"
#include <stdio.h>
void list(int n, const int *a);

#ifndef DRIVER
void list(int n, const int *a) {
  for (int i = 0; i < n; i++)
    printf("%d\n", a[i]);
}
#else
int main(void) {
  list(300, ints(300, 1, 1000));
}
#endif
