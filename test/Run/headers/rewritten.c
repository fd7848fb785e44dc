// Loops that directives take only with another header.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
#include <stddef.h>
int counted(int n, double *a);
size_t count_down(size_t n, double *a);
int reverse(int n, double *a);
long two_counters(int n, const int *a, double *b);
unsigned backward(unsigned n, double *a);
int pairs(int n, double *a);
char *bytes(char *to, const char *from, int n);

#ifndef DRIVER
int counted(int n, double *a) {
  int i = 1;
  while (i < n) { // parallel
    a[i] += i;
    i += 2;
  }
  return i;
}

size_t count_down(size_t n, double *a) {
  while (n--) // parallel
    a[n] *= 3;
  return n;
}

int reverse(int n, double *a) {
  int i, j;
  for (i = 0, j = n - 1; i < j; i++, j--) { // parallel
    double t = a[i];
    a[i] = a[j];
    a[j] = t;
  }
  return 1000 * i + j;
}

long two_counters(int n, const int *a, double *b) {
  long sum = 0;
  for (int i = 0, j = 3; i < n; i++, j += 2) { // parallel
    if (a[i] & 1)
      continue;
    b[j] = i;
    sum += j;
  }
  return sum;
}

unsigned backward(unsigned n, double *a) {
  unsigned i;
  for (i = n; i-- > 0;) // parallel
    a[i] -= i;
  return i;
}

int pairs(int n, double *a) {
  int i;
  for (i = 0; i + 1 < n; i += 2) // parallel
    a[i] -= a[i + 1];
  return i;
}

char *bytes(char *to, const char *from, int n) {
  for (; n > 0; n--, to++) // parallel
    *to = *from++ ^ 5;
  return to;
}
#else
int main(void) {
  double *a = doubles(3000, 1);
  int *b = ints(1000, 2, 99);
  for (int n = 0; n < 3000; n = 9 * n + 1) {
    printf("%d\n", counted(n, a));
    printf("%zu\n", count_down(n, a));
    printf("%d\n", reverse(n, a));
    printf("%ld\n", two_counters(n, b, a));
    printf("%u\n", backward(n, a));
    printf("%d\n", pairs(n, a));
    printf("%td\n", bytes((char *)b, (char *)b + 900, n) - (char *)b);
    bytes((char *)b + 1, (char *)b, n);
  }
  SHOW(a, 3000), SHOW(b, 1000);
}
#endif
