// Gathers, scatters and rows, with data that does and does not allow threads.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
#include <stddef.h>
void gather(size_t n, const size_t *index, const double *x, double *y);
void scatter(int n, const int *index, const double *x, double *y);
void scale_rows(int n, const int *start, double *value);
void masked(int n, const char *mask, const int *index, const double *x, double *y);
void cube(int n, int m, double ***in, double ***out);
void relax(int steps, int n, const int *index, double *x, double *y);
void reindex(int steps, int n, int *index, double *x, double *y);
void periodic(int n, int m, double **in, double **out);

#ifndef DRIVER
void gather(size_t n, const size_t *index, const double *x, double *y) {
  for (size_t i = 0; i < n; i++) // parallel
    y[i] = x[index[i]] + 1;
}

void scatter(int n, const int *index, const double *x, double *y) {
  for (int i = 0; i < n; i++) // parallel
    y[index[i]] = y[index[i]] / 2 + x[i];
}

void scale_rows(int n, const int *start, double *value) {
  for (int i = 0; i < n; i++) // parallel
    for (int k = start[i]; k < start[i + 1]; k++)
      value[k] = value[k] / 2 + i;
}

void masked(int n, const char *mask, const int *index, const double *x, double *y) {
  for (int i = 0; i < n; i++) // parallel
    if (mask[i])
      y[i] = x[index[i]];
}

void cube(int n, int m, double ***in, double ***out) {
  for (int i = 1; i < n; i++) // parallel
    for (int j = 0; j < n; j++)
      for (int k = 0; k < m; k++)
        out[i][j][k] = in[i - 1][j][k] + in[i][j][m - 1 - k];
}

void relax(int steps, int n, const int *index, double *x, double *y) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) // parallel
      y[i] = x[index[i]] / 2 + t;
    double *old = x;
    x = y;
    y = old;
  }
}

void reindex(int steps, int n, int *index, double *x, double *y) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++) // parallel
      y[index[i]] = x[i] + t;
    index[t] = index[n - 1];
  }
}

void periodic(int n, int m, double **in, double **out) {
  for (int i = 0; i < n; i++) // parallel
    for (int j = 0; j < m; j++)
      out[i][j] = in[(i + 1) % n][j] - in[i > 0 ? i - 1 : 0][j];
}
#else
int main(void) {
  enum { N = 600 };
  double *x = doubles(N, 1), *y = doubles(N, 2);
  int *order = ints(N, 1, 9), *start = ints(101, 1, 9), *few = ints(10, 1, N);
  size_t *wide = (size_t *)doubles(N, 3);
  char mask[N] = {1, 0, 1, 1};
  for (int i = 0; i < N; i++)
    wide[i] = order[i] = i * 7 % N;
  for (int i = 0; i <= 100; i++)
    start[i] = 6 * i;
  gather(N, wide, x, y), gather(N, wide, x, x), gather(0, NULL, NULL, NULL);
  scatter(N, order, x, y), scatter(N, ints(N, 4, N), x, y), scatter(N, order, y, y);
  scale_rows(100, start, x);
  start[50] = 3;
  scale_rows(100, start, x);
  masked(N, mask, few, x, y);
  double *rows[32], **planes[8];
  for (int i = 0; i < 32; i++)
    rows[i] = (i < 16 ? x : y) + i * 5 % 16 * 30, planes[i / 4] = rows + i / 4 * 4;
  cube(4, 30, planes, planes + 4), cube(4, 30, planes, planes), cube(4, 0, NULL, NULL);
  cube(4, 31, planes, planes + 4);
  periodic(16, 30, rows, rows + 16), periodic(16, 30, rows, rows);
  relax(5, N, order, x, y);
  reindex(5, N, order, x, y);
  SHOW(x, N), SHOW(y, N);
}
#endif
