// RUN: %check-run %s
// The bound and the arrays are struct members, and a member that the loop reads is a double too.
// must: cpu gpu acc
#include "case.h"
struct field { int size; double scale; double *now, *next; };
void advance(struct field *f);

#ifndef DRIVER
void advance(struct field *f) {
  for (int i = 1; i < f->size; i++)
    f->next[i] = f->scale * (f->now[i] - f->now[i - 1]);
}
#else
int main(void) {
  struct field f = {3000, 0.5, doubles(3000, 1), doubles(3000, 2)};
  advance(&f);
  SHOW(f.next, 3000);
  f.next = f.now;
  advance(&f);
  SHOW(f.now, 3000);
}
#endif
