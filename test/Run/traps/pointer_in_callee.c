// A callee reads through a global pointer that the loop itself does not name.
// RUN: %check-run %s
#include "case.h"
extern double *table;
void gather(int n, double *a);

#ifndef DRIVER
double *table;
static double at(int i) { return table[i]; }
void gather(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = at(i) + 1;
}
#else
int main(void) {
  table = doubles(1001, 1);
  gather(1000, table + 1);
  SHOW(table, 1001);
}
#endif
