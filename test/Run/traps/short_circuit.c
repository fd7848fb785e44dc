// Once the flag is clear nothing more is read, and the buffer ends soon after.
// RUN: %check-run %s
#include "case.h"
int all_positive(int n, const int *a);
int sticky(int flag, int n, const int *a);

#ifndef DRIVER
int all_positive(int n, const int *a) {
  int all = 1;
  for (int i = 0; i < n; i++)
    all = all && a[i] > 0;
  return all;
}
int sticky(int flag, int n, const int *a) {
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      flag = 0;
  return flag;
}
#else
int main(void) {
  int *a = ints(100, 1, 99);
  a[99] = 0;
  printf("%d %d\n", all_positive(2000000000, a), sticky(5, 100, a));
}
#endif
