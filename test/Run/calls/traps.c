// Calls that hide a dependence, or an exit that a guard must not get ahead of.
// RUN: %check-run %s --targets=cpu
#include "case.h"
#include <stdlib.h>
struct list {
  int *length;
};
unsigned hidden_reads(int n, int first, int *out);
void stops(int n, int j, const struct list *v, const int *table, double *a);

#ifndef DRIVER
#define X4(x) x x x x
static unsigned one[5000], other[5000];
static int current;
static unsigned deep(int i, int depth) { return depth ? deep(i, depth - 1) + 1 : one[i]; }
static int deep_scalar(int depth) { return depth ? deep_scalar(depth - 1) + 1 : current; }
static unsigned large(int first, int i, unsigned s) {
  X4(X4(X4(X4(s = s * 3 + 1; s ^= s >> 3;))))
  return s + (first ? one : other)[i];
}
unsigned hidden_reads(int n, int first, int *restrict out) {
  for (int i = 1; i < n; i++) // sequential: dependence
    one[i] = deep(i - 1, 2);
  for (int i = 1; i < n; i++) // sequential: dependence
    one[i] += large(first, i - 1, i);
  for (int i = 0; i < n; i++) { // sequential: address-used
    current = i;
    out[i] = deep_scalar(3);
  }
  return one[n - 1];
}

void stops(int n, int j, const struct list *v, const int *table, double *restrict a) {
  for (int i = 0; i < n; i++) {
    if (j >= v->length[0])
      exit(0);
    a[i] = a[i + table[j]];
  }
}
#else
int main(void) {
  int *out = ints(5000, 1, 9), length = 0;
  printf("%u\n", hidden_reads(5000, 1, out));
  SHOW(out, 5000);
  struct list v = {&length};
  stops(100, 0, &v, NULL, doubles(100, 1));
  return 1;
}
#endif
