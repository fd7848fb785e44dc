// Work arrays of each kind, with the values that the last iteration leaves.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
#include <stdlib.h>
#include <string.h>
extern double kept[16], large[300000];
void global(int n, int m, double (*a)[16]);
void too_large_for_a_stack(int n, double *a);
void pointer(int n, int m, double *a, double *work);
void lengths_vary(int n, const int *length, double (*a)[16]);
void boundary(int n, double (*a)[16]);
void structure(int n, double *a);
void variable_length(int n, int m, double *a);
void cleared(int n, const unsigned char (*a)[16], int *out);

#ifndef DRIVER
double kept[16], large[300000];
void global(int n, int m, double (*a)[16]) {
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < m; j++)
      kept[j] = a[i][j] + i;
    for (int j = 0; j < m; j++)
      a[i][j] = kept[m - 1 - j];
  }
}

void too_large_for_a_stack(int n, double *a) {
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < 290000; j++)
      large[j] = a[i] + j;
    a[i] = large[7] * large[289999] + large[295000];
  }
}

void pointer(int n, int m, double *a, double *work) {
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < m; j++)
      work[j] = a[i * m + j];
    for (int j = 1; j < m; j++)
      a[i * m + j] -= work[j - 1];
  }
}

void lengths_vary(int n, const int *length, double (*a)[16]) {
  double *work = malloc(16 * sizeof *work);
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < length[i]; j++)
      work[j] = a[i][j];
    for (int j = 0; j < length[i]; j++)
      a[i][j] = work[length[i] - 1 - j];
  }
  free(work);
}

void boundary(int n, double (*a)[16]) {
  double line[18];
  line[0] = line[17] = 5;
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < 16; j++)
      line[j + 1] = a[i][j];
    for (int j = 0; j < 16; j++)
      a[i][j] = line[j] - line[j + 2];
  }
}

void structure(int n, double *a) {
  struct { double re, im; } z;
  for (int i = 0; i < n; i++) { // parallel
    z.re = a[i];
    z.im = i;
    a[i] = z.re * z.im;
  }
}

void variable_length(int n, int m, double *a) {
  double work[m];
  for (int i = 0; i < n; i++) { // parallel
    memcpy(work, a + i * m, m * sizeof *a);
    for (int j = 0; j < m; j++)
      a[i * m + j] = work[m - 1 - j];
  }
}

void cleared(int n, const unsigned char (*a)[16], int *out) {
  int seen[256];
  for (int i = 0; i < n; i++) { // parallel
    memset(seen, 0, sizeof seen);
    for (int j = 0; j < 16; j++)
      seen[a[i][j]]++;
    out[i] = seen[0];
  }
}
#else
int main(void) {
  double *a = doubles(1600, 1), *work = doubles(40, 2);
  double(*rows)[16] = (double(*)[16])a;
  global(100, 16, rows);
  global(100, 9, rows);
  global(0, 9, NULL);
  global(1, 9, &kept);
  large[295000] = 3;
  too_large_for_a_stack(9, a);
  pointer(40, 35, a, work);
  pointer(30, 35, a, a + 400);
  pointer(40, 0, NULL, NULL);
  lengths_vary(100, ints(100, 3, 17), rows);
  boundary(100, rows);
  structure(1600, a);
  variable_length(40, 40, a);
  int *out = ints(100, 1, 5);
  cleared(100, (const unsigned char(*)[16])ints(400, 1, 999), out);
  SHOW(a, 1600), SHOW(work, 40), SHOW(kept, 16), SHOW(large, 300000), SHOW(out, 100);
}
#endif
