// RUN: %check-run %s
// The loop stops at a sentinel, long before n and just before the buffer ends.
#include "case.h"
void until_negative(int n, const int *in, int *out);

#ifndef DRIVER
void until_negative(int n, const int *in, int *out) {
  for (int i = 0; i < n; i++) {
    if (in[i] < 0)
      break;
    out[i] = 2 * in[i];
  }
}
#else
int main(void) {
  int *in = ints(500, 1, 99), *out = ints(500, 2, 99);
  in[499] = -1;
  until_negative(100000, in, out);
  SHOW(out, 500);
}
#endif
