// Helpers that take scalars by address, library calls, and error paths.
// RUN: %check-run %s
// must: cpu
#include "case.h"
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
double by_address(int n, const double *a, double *b);
void copy_rows(int n, int m, const double *from, double *to);
void temporary(int n, int m, double *a);
void checked(int n, int size, double *a);
void global_pointer(int n, double *a, double *b);
void lengths(int n, const char (*names)[8], int *out);
void parts(int n, double *a, int *exponent);

#ifndef DRIVER
static void split(double x, double *whole, double *rest) {
  *whole = floor(x);
  *rest = x - *whole;
}
double by_address(int n, const double *a, double *b) {
  double whole = 0, rest;
  for (int i = 0; i < n; i++) { // parallel
    split(a[i], &whole, &rest);
    b[i] = whole * rest;
  }
  return whole;
}

void copy_rows(int n, int m, const double *from, double *to) {
  for (int i = 0; i < n; i++) // parallel
    memmove(to + i * m, from + (n - 1 - i) * m, m * sizeof *to);
  for (int i = 0; i < n; i++) // parallel
    memset(to + i * m, 0, (m / 2) * sizeof *to);
}

void temporary(int n, int m, double *a) {
  for (int i = 0; i < n; i++) { // parallel
    double *row = malloc(m * sizeof *row);
    for (int j = 0; j < m; j++)
      row[j] = a[i * m + j];
    for (int j = 0; j < m; j++)
      a[i * m + j] = row[m - 1 - j];
    free(row);
  }
}

static double *element(double *a, int size, int i) {
  if (i >= size)
    abort();
  return a + i;
}
void checked(int n, int size, double *a) {
  for (int i = 0; i < n; i++) { // parallel
    assert(i < size);
    *element(a, size, i) += 1;
  }
  for (int i = 0; i < n; i++) { // sequential: may-stop
    assert(a[i] < 1e9);
    a[i] *= 2;
  }
}

static double *table;
static int width;
static double lookup(int i) { return table[i] + table[width - 1]; }
void global_pointer(int n, double *a, double *b) {
  table = b;
  width = n;
  for (int i = 0; i < n; i++) // parallel
    a[i] = lookup(i);
}

void lengths(int n, const char (*restrict names)[8], int *restrict out) {
  for (int i = 0; i < n; i++) // parallel
    out[i] = (int)strlen(names[i]);
}

void parts(int n, double *a, int *exponent) {
  for (int i = 0; i < n; i++) // parallel
    a[i] = frexp(a[i], &exponent[i]);
}
#else
int main(void) {
  double *a = doubles(3000, 1), *b = doubles(3000, 2);
  printf("%a %a\n", by_address(3000, a, b), by_address(0, NULL, NULL));
  copy_rows(50, 60, a, b);
  copy_rows(40, 60, a, a + 30);
  temporary(50, 60, b);
  checked(3000, 3000, a);
  global_pointer(3000, a, b);
  global_pointer(3000, b, b);
  int *out = ints(3000, 1, 9);
  char names[100][8] = {"one", "three", "", "seventy"};
  lengths(100, names, out);
  SHOW(out, 3000);
  parts(3000, b, out);
  SHOW(a, 3000), SHOW(b, 3000), SHOW(out, 3000);
}
#endif
