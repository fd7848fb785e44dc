// A subscript that wraps could be any of 256 numbers, but the loop uses few, so
// the array need not have the rest.
// RUN: %check-run %s
#include "case.h"
void wrap(int n, const double *in, double *out);

#ifndef DRIVER
void wrap(int n, const double *in, double *out) {
  for (int i = 0; i < n; i += 2)
    out[(unsigned char)(i + 256)] = in[i] + 1;
}
#else
#include <sys/mman.h>
int main(void) {
  char *pages = mmap(0, 8192, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + 4096, 4096, PROT_NONE);
  double *out = (double *)(pages + 4096) - 2;
  wrap(2, doubles(2, 1), out);
  SHOW(out, 2);
}
#endif
