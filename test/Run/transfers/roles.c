// Swapped buffers may be constant, or be told apart; a cleanup runs late.
// RUN: %check-run %s --targets=gpu
// must: gpu
#include "case.h"
extern int grid[300];
void constant(int steps, int *sum);
void compared(int steps, int *a, int *b, int *c);
void cleaned(int steps);

#ifndef DRIVER
static const int even[300] = {2, 4, 6}, odd[300] = {1, 3, 5};
void constant(int steps, int *sum) {
  const int *p = even, *q = odd;
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < 300; i++)
      sum[i] += 3 * p[i] - q[i];
    const int *other = p;
    p = q, q = other;
  }
}

void compared(int steps, int *a, int *b, int *c) {
  int *first = a;
  for (int t = 0; t < steps; t++) {
    int count = a == first ? 8 : 40;
    for (int i = 0; i < 300; i++)
      b[i] = a[i] + 1;
    for (int i = 0; i < count; i++)
      c[i] += 1;
    int *other = a;
    a = b, b = other;
  }
}

int grid[300];
static void fix(int *unused) { grid[0] *= 2; }
void cleaned(int steps) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < 300; i++)
      grid[i] += i + 1;
    int boundary __attribute__((cleanup(fix))) = 0;
  }
}
#else
int main(void) {
  int *a = ints(300, 1, 99), *b = ints(300, 2, 99), *c = ints(40, 3, 99);
  constant(5, a);
  compared(5, a, b, c);
  cleaned(5);
  SHOW(a, 300), SHOW(b, 300), SHOW(c, 40), SHOW(grid, 300);
}
#endif
