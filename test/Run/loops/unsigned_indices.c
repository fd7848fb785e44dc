// Flattened subscripts in unsigned arithmetic, which may wrap.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
#include <stddef.h>
void add(size_t rows, unsigned width, size_t shift, double *a);

#ifndef DRIVER
void add(size_t rows, unsigned width, size_t shift, double *a) {
  for (size_t i = 0; i < rows; i++)
    for (unsigned j = 0; j < width; j++)
      a[i * width + j] += 1;
  for (size_t i = 1; i < rows; i++)
    a[i] = a[i + shift] + 1;
}
#else
int main(void) {
  double *a = doubles(50 * 30, 1);
  add(50, 30, 100, a);
  add(50, 30, (size_t)-1, a);
  SHOW(a, 50 * 30);
}
#endif
