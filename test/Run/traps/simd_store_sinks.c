// Under simd, Clang moves a store to a member past a load of it in the same iteration.
// RUN: %check-run %s
#include "case.h"
struct point { float x, y; };
void step(int n, struct point *p, float *trace, const int *c);

#ifndef DRIVER
void step(int n, struct point *p, float *trace, const int *c) {
  for (int i = 0; i < n; i++) {
    p[i].x += 1;
    trace[i] = p[i].y;
    p[i].y += p[i].x;
  }
}
#else
int main(void) {
  struct point *p = calloc(1000, sizeof *p);
  step(1000, p, calloc(1000, sizeof(float)), 0);
  SHOW(p, 1000);
}
#endif
