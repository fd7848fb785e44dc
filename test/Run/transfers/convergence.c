// Data stays on the device in a loop that its own results end.
// RUN: %check-run %s --targets=gpu,acc
// must: gpu acc
// max-copies: 10
#include "case.h"
#include <stdio.h>
int relax(int n, long limit, int *a, int *b);
int decay(int steps, int n, int *a);
int halve(int n, int *a);

#ifndef DRIVER
int relax(int n, long limit, int *a, int *b) {
  int rounds = 0;
  long moved = 1000000;
  while (moved > limit && rounds < 40) {
    moved = 0;
    for (int i = 1; i < n - 1; i++) {
      b[i] = (a[i - 1] + a[i + 1]) / 2;
      moved += b[i] != a[i];
    }
    for (int i = 1; i < n - 1; i++)
      a[i] = b[i];
    rounds++;
  }
  return rounds;
}

int decay(int steps, int n, int *a) {
  int t;
  for (t = 3; t < steps; t++) {
    int largest = 0;
    for (int i = 0; i < n; i++) {
      a[i] -= a[i] / 8;
      largest = a[i] > largest ? a[i] : largest;
    }
    if (largest < 100)
      break;
    printf("%d\n", largest);
  }
  return t;
}

int halve(int n, int *a) {
  int rounds = 0, total;
  do {
    total = 0;
    for (int i = 0; i < n; i++)
      total += a[i] /= 2;
    rounds++;
  } while (total > 500);
  return rounds;
}
#else
int main(void) {
  int *a = ints(900, 1, 1000), *b = ints(900, 2, 1000), *c = ints(900, 3, 1000);
  printf("%d\n", relax(900, 850, a, b));
  printf("%d\n", relax(900, 2000000, 0, 0));
  printf("%d\n", relax(20, 0, a, a + 1));
  printf("%d\n", decay(100, 900, c));
  printf("%d\n", decay(3, 900, 0));
  printf("%d %d\n", halve(900, b), halve(0, 0));
  SHOW(a, 900), SHOW(b, 900), SHOW(c, 900);
}
#endif
