// RUN: %check-run %s
// The subscript wraps at 256.
#include "case.h"
void ring(int n, int *slots);

#ifndef DRIVER
void ring(int n, int *slots) {
  for (int i = 0; i < n; i++)
    slots[(unsigned char)i] = i;
}
#else
int main(void) {
  int *slots = ints(256, 1, 9);
  ring(3000, slots);
  SHOW(slots, 256);
}
#endif
