// Added code must mean the same where the loop hides or changes a name.
// RUN: %check-run %s --targets=cpu
// must: cpu
#include "case.h"
struct cursor {
  int slot;
};
int hidden_start(int low, int n, const int *a);
void hidden_limit(int n, int *a);
void moving_places(int n, struct cursor *c, int *sums, const int *a);

#ifndef DRIVER
int hidden_start(int low, int n, const int *a) {
  int where = -1;
  for (int i = low; i < n; i++) { // parallel
    int low = 100000 * a[i];
    if (low > 700000)
      where = i;
  }
  return where;
}

void hidden_limit(int n, int *a) {
  for (int i = 0, m = n, n = 3; i != m; i++) // sequential: loop-header
    a[i] += 1;
}

static void set(int *to, int value) { *to = value; }
void moving_places(int n, struct cursor *restrict c, int *restrict sums,
                   const int *restrict a) {
  enum { SLOT };
  int j = 0;
  for (int i = 0; i < n; i++) {
    set(&j, 1);
    sums[j] += a[i];
  }
  for (int i = 0; i < n; i++) {
    c->slot = 1;
    sums[c->slot] += a[i];
  }
  for (int i = 0; i < n; i++) {
    enum { SLOT = 1 };
    sums[SLOT] += a[i];
  }
  for (int i = 0; i < n; i++) // parallel
    if (a[i] > 4) {
    } else*sums += a[i];
}
#else
int main(void) {
  int *a = ints(1000, 1, 10), sums[2] = {5, 70};
  struct cursor c = {0};
  printf("%d\n", hidden_start(2, 1000, a));
  hidden_limit(1000, a);
  moving_places(1000, &c, sums, a);
  SHOW(a, 1000), SHOW(sums, 2);
}
#endif
