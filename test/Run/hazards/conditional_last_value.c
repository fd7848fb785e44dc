// RUN: %check-run %s
// The last iteration does not assign the variable, so plain lastprivate is wrong.
#include "case.h"
int last_match(int n, const int *a, int key);

#ifndef DRIVER
int last_match(int n, const int *a, int key) {
  int where = -1;
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      where = i;
  return where;
}
#else
int main(void) {
  int *a = ints(4000, 1, 50);
  a[100] = a[1700] = 77;
  printf("%d %d\n", last_match(4000, a, 77), last_match(4000, a, 78));
}
#endif
