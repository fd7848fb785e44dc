// A block that was freed is mapped whole.
// RUN: %check-run %s
#include <stdlib.h>
#include "case.h"
void pick(int n, int use, const int *c, int *out);

#ifndef DRIVER
void pick(int n, int use, const int *c, int *out) {
  int *p = calloc(n, sizeof *p);
  if (!use)
    free(p);
  for (int i = 0; i < n; i++)
    out[i] = c[i] ? p[i] : 7;
  if (use)
    free(p);
}
#else
int main(void) {
  int *out = ints(200000, 1, 9);
  pick(200000, 0, ints(200000, 1, 1), out);
  SHOW(out, 200000);
}
#endif
