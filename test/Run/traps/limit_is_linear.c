// The limit moves toward the index.
// RUN: %check-run %s
#include "case.h"
void reverse(int j, double *a);

#ifndef DRIVER
void reverse(int j, double *a) {
  for (int i = 0; i < j; i++) {
    double t = a[i];
    a[i] = a[j];
    a[j] = t;
    j--;
  }
}
#else
int main(void) {
  double *a = doubles(200000, 1);
  reverse(199999, a);
  SHOW(a, 200000);
}
#endif
