// RUN: %check-run %s
// Subscripts come from a function and collide; the last store wins.
#include "case.h"
void scatter(int n, const int *key, int *slot);

#ifndef DRIVER
static int bucket(int key) { return key % 61; }
void scatter(int n, const int *key, int *slot) {
  for (int i = 0; i < n; i++)
    slot[bucket(key[i])] = i;
}
#else
int main(void) {
  int *slot = ints(61, 2, 5);
  scatter(3000, ints(3000, 1, 9999), slot);
  SHOW(slot, 61);
}
#endif
