// RUN: %check-run %s
// The callee has a static variable.
#include "case.h"
void noise(int n, unsigned *out);

#ifndef DRIVER
static unsigned draw(void) {
  static unsigned state = 1;
  return state = state * 69069u + 1;
}
void noise(int n, unsigned *out) {
  for (int i = 0; i < n; i++)
    out[i] = draw();
}
#else
int main(void) {
  unsigned *out = (unsigned *)ints(3000, 1, 2);
  noise(3000, out);
  SHOW(out, 3000);
}
#endif
