// Uneven iterations call for a dynamic schedule, under which libomp loses last values.
// RUN: %check-run %s
// must: cpu
#include "case.h"
int steps(int n, int *a);

#ifndef DRIVER
int steps(int n, int *a) {
  int count = -1;
  for (int i = 0; i < n; i++) {
    count = 0;
    while (a[i] > 0)
      a[i] /= 2, count++;
  }
  return count;
}
#else
int main(void) {
  for (int n = 20000; n < 20020; n++)
    printf("%d\n", steps(n, ints(n, n, 999)));
}
#endif
