// The guard follows q although the loop ends before it would.
// RUN: %check-run %s
#include "case.h"
struct shift { unsigned k; };
void run(const int *n, int *a, const struct shift *q);

#ifndef DRIVER
void run(const int *n, int *a, const struct shift *q) {
  for (int i = 0; i < *n; i++) {
    a[i] = 0;
    if (i > 0)
      a[i + q->k] = 1;
  }
}
#else
int main(void) {
  int *a = ints(100, 1, 9);
  a[0] = 50;
  run(a, a, NULL);
  SHOW(a, 100);
}
#endif
