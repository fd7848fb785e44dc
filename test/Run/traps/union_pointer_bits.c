// A mapped pointer is also read as an integer, through a union.
// RUN: %check-run %s
#include "case.h"
union ref { double *p; unsigned long bits; };
void f(int n, union ref *r, unsigned long *out);

#ifndef DRIVER
void f(int n, union ref *r, unsigned long *out) {
  for (int i = 0; i < n; i++)
    out[i] = r->p[i] > 0 ? r->bits : r->bits + 1;
}
#else
int main(void) {
  union ref r = {doubles(1000, 1)};
  unsigned long *out = calloc(1000, sizeof *out);
  f(1000, &r, out);
  printf("%d\n", out[0] - r.bits < 2);
}
#endif
