// GCC miscounts a collapsed nest of signed char indices.
// RUN: %check-run %s
#include "case.h"
void f(signed char m, unsigned (*a)[256]);

#ifndef DRIVER
void f(signed char m, unsigned (*a)[256]) {
  for (signed char i = -2; i < 2; i++)
    for (signed char j = -100; j < m; j++) {
      unsigned v = j;
      for (int q = 0; q < 3000; q++)
        v = v * 5 + q / 3;
      a[i + 2][j + 128] += v;
    }
}
#else
int main(void) {
  unsigned (*a)[256] = calloc(4, sizeof *a);
  f(20, a);
  SHOW(a, 4);
}
#endif
