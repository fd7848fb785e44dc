// GCC counts a collapsed OpenACC nest of short indices in a short.
// RUN: %check-run %s
#include "case.h"
void f(short n, short m, double (*a)[300]);

#ifndef DRIVER
void f(short n, short m, double (*a)[300]) {
  for (short i = 0; i < n; i++)
    for (short j = 0; j < m; j++) {
      double v = j;
      for (int q = 0; q < 30; q++)
        v = v * 0.5 + q;
      a[i][j] += v;
    }
}
#else
int main(void) {
  double (*a)[300] = calloc(300, sizeof *a);
  f(300, 300, a);
  SHOW(a, 300);
}
#endif
