// RUN: %check-run %s
// An array reduction through a computed subscript.
// must: cpu
#include "case.h"
extern int counts[256];
void histogram(int n, const unsigned char *bytes);

#ifndef DRIVER
int counts[256];
void histogram(int n, const unsigned char *bytes) {
  for (int i = 0; i < n; i++)
    counts[bytes[i]]++;
}
#else
int main(void) {
  histogram(20000, (unsigned char *)ints(5000, 1, 1 << 24));
  histogram(1024, (unsigned char *)counts);
  SHOW(counts, 256);
}
#endif
