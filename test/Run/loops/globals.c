// Global arrays, bounds and temporaries, and a pointer that may reach them.
// RUN: %check-run %s
// must: cpu gpu
#include "case.h"
extern int count;
extern double table[500], *spare;
double *last_address(void);
void refresh(double *out);

#ifndef DRIVER
int count;
double table[500], last, *spare;
double *last_address(void) { return &last; }
void refresh(double *out) {
  for (int i = 0; i < count; i++) {
    last = table[i] + spare[i];
    if (last > 0)
      table[i] = 0;
    out[i] = last;
  }
}
#else
int main(void) {
  double *out = doubles(400, 1);
  spare = doubles(400, 2);
  count = 400;
  refresh(out);
  refresh(table + 1);
  count = 1;
  refresh(last_address());
  SHOW(out, 400), SHOW(table, 500), SHOW(last_address(), 1);
}
#endif
