// Stencils get time tiles, and recurrences take turns.
// RUN: %check-run %s --targets=cpu,simd
// must: cpu
#include "case.h"
#define AT(a, i, j) a[(i) * n + (j)]
void two_buffers(int steps, int n, double *a, double *b);
void one_buffer(int steps, int n, double *a);
void filter_rows(int n, double *a);
void two_passes(int n, double *a, double *b);
int keeps_index(int n, double *a);

#ifndef DRIVER
void two_buffers(int steps, int n, double *a, double *b) {
  for (int t = 0; t < steps; t++) { // restructured: wavefront, skewing
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        AT(b, i, j) = (AT(a, i - 1, j) + AT(a, i + 1, j) + AT(a, i, j + 1)) / 3;
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        AT(a, i, j) = (AT(b, i + 1, j) + AT(b, i, j - 1)) / 2;
  }
}

void one_buffer(int steps, int n, double *a) {
  for (int t = 0; t < steps; t++) // restructured: wavefront, skewing
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        AT(a, i, j) = (AT(a, i - 1, j + 1) + AT(a, i, j - 1) + // The new ones.
                       AT(a, i + 1, j) + AT(a, i, j + 1)) / 4.5;
}

void filter_rows(int n, double *a) {
  double last;
  for (int i = 0; i < n; i++) { // restructured: interchange, scalar expansion
    last = 0;
    for (int j = n - 1; j >= 0; j--)
      AT(a, i, j) = last = last / 2 + AT(a, i, j);
  }
}

void two_passes(int n, double *a, double *b) {
  for (int i = 0; i < n; i++) { // restructured: fusion
    for (int j = 0; j < n; j++)
      AT(b, i, j) = AT(a, i, j) * 2;
    for (int j = 0; j < n; j++)
      AT(a, i, j) += AT(b, i, j);
  }
}

int keeps_index(int n, double *a) {
  int i, j = -1;
  for (i = 0; i < n; i++) // restructured: no
    for (j = 0; j < i; j++)
      AT(a, j, i) += 1;
  return j;
}
#else
int main(void) {
  double *a = doubles(41 * 41, 1), *b = doubles(41 * 41, 2);
  two_buffers(13, 41, a, b);
  two_buffers(5, 20, a, a + 7);
  two_buffers(3, 2, 0, 0);
  one_buffer(11, 41, a);
  filter_rows(41, b);
  SHOW(a, 41 * 41), SHOW(b, 41 * 41);
  two_passes(41, a, b);
  printf("%d\n", keeps_index(41, a));
  SHOW(a, 41 * 41), SHOW(b, 41 * 41);
}
#endif
