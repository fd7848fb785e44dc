// Each reduction operator, also written with a condition.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
void fold(int n, const int *a, long *out);

#ifndef DRIVER
void fold(int n, const int *a, long *out) {
  int sum = 3, all = 1, any = 0, seen = 0, low = 500;
  unsigned product = 1, mask = ~0u, bits = 0, parity = 9;
  short high = -7;
  for (int i = 0; i < n; i++) {
    if (a[i] & 1)
      sum -= a[i];
    product *= a[i] | 1;
    mask &= a[i] | 0x350;
    bits |= a[i];
    parity ^= a[i];
    all = all && a[i] < 998;
    any = a[i] == 17 || any;
    if (a[i] == 5)
      seen = 1;
    low = a[i] < low ? a[i] : low;
    if ((short)a[i] > high)
      high = (short)a[i];
  }
  long results[] = {sum, product, mask, bits, parity, all, any, seen, low, high};
  out[0] = 0;
  for (int k = 0; k < 10; k++)
    out[0] = (out[0] * 31 + results[k]) % 1000000007;
}
#else
int main(void) {
  int *a = ints(4000, 1, 999);
  int sizes[] = {4000, 30, 1, 0};
  for (int k = 0; k < 4; k++) {
    long out;
    fold(sizes[k], a, &out);
    printf("%ld\n", out);
  }
}
#endif
