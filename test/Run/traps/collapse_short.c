// GCC counts a collapsed nest of short indices in a short.
// RUN: %check-run %s
#include "case.h"
void f(short m, double (*a)[30000]);

#ifndef DRIVER
void f(short m, double (*a)[30000]) {
  for (short i = 0; i < 4; i++)
    for (short j = 0; j < m; j++) {
      double v = j;
      for (int q = 0; q < 30; q++)
        v = v * 0.5 + q;
      a[i][j] += v;
    }
}
#else
int main(void) {
  double (*a)[30000] = calloc(4, sizeof *a);
  f(30000, a);
  SHOW(a, 4);
}
#endif
