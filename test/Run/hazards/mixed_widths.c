// RUN: %check-run %s
// The byte array overlaps only the tail of the last word.
#include "case.h"
void narrow(int n, const int *words, unsigned char *bytes);

#ifndef DRIVER
void narrow(int n, const int *words, unsigned char *bytes) {
  for (int i = 0; i < n; i++)
    bytes[i] = (unsigned char)(words[i] >> 24) + 1;
}
#else
int main(void) {
  int *a = ints(1250, 1, 1 << 20);
  narrow(1000, a, (unsigned char *)(a + 999) + 3);
  SHOW(a, 1250);
}
#endif
