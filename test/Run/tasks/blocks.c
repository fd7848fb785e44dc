// Nests and sequences of calls, which get dependences.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
#include <stddef.h>
#define B 24
void lu_tiles(double *a, int nt, int bs), lu_rows(double *a, int n, int bs), lu_sized(double *a, size_t nt, size_t bs);
void lu_vla(int nt, int bs, double a[nt][nt][bs * bs]), align(int *h, const int *x, const int *y, int n, int bs);
void align_fixed(void), diagonal(double *a, int nb, int bs), pipeline(double *a, double *b, int blocks, int stride, int length);
void three(double *a, double *b, double *c, int n), halves(double *a, int n), one_scratch(double *a, double *tmp, int blocks, int bs);
void shifted(double *a, int blocks, int bs);
void lu_table(double **t, int nt, int bs), lu_grid(int nt, double *t[nt][nt], int bs), lu_counted(double **t, int nt, int bs);
long counts(int n);
extern int table[4 * B + 1][4 * B + 1];

#ifndef DRIVER
static void factor(double *d, int bs, int ld) {
  for (int k = 0; k < bs; k++)
    for (int i = k + 1; i < bs; i++)
      for (int j = k; j < bs; j++)
        d[i * ld + j] -= 1e-4 * d[i * ld + k] * d[k * ld + j];
}

static void update(double *c, const double *l, const double *u, int bs, int ld) {
  for (int i = 0; i < bs; i++)
    for (int j = 0; j < bs; j++)
      for (int k = 0; k < bs; k++)
        c[i * ld + j] -= 1e-5 * l[i * ld + k] * u[k * ld + j];
}

void lu_tiles(double *a, int nt, int bs) {
  int i, j, k;
  for (k = 0; k < nt; k++) { // tasks parallel
    double *pivot = a + (k * nt + k) * bs * bs;
    factor(pivot, bs, bs);
    for (i = k + 1; i < nt; i++)
      for (j = k + 1; j < nt; j++)
        update(&a[(i * nt + j) * bs * bs], &a[(i * nt + k) * bs * bs], &a[(k * nt + j) * bs * bs], bs, bs);
  }
  a[0] += k;
}

// The last tile reaches into the next row unless bs divides n.
void lu_rows(double *a, int n, int bs) {
  int nt = (n + 3) / bs;
  for (int k = 0; k < nt; k++) { // tasks parallel
    factor(a + k * bs * n + k * bs, bs, n);
    for (int i = k + 1; i < nt; i++)
      for (int j = k + 1; j < nt; j++)
        update(a + i * bs * n + j * bs, a + i * bs * n + k * bs, a + k * bs * n + j * bs, bs, n);
  }
}

void lu_sized(double *a, size_t nt, size_t bs) {
  for (size_t k = 0; k < nt; k++) { // tasks parallel
    factor(a + (k * nt + k) * bs * bs, bs, bs);
    for (size_t i = k + 1; i < nt; i++)
      update(a + (i * nt + i) * bs * bs, a + (i * nt + k) * bs * bs, a + (k * nt + k) * bs * bs, bs, bs);
  }
}

void lu_vla(int nt, int bs, double a[nt][nt][bs * bs]) {
  for (int k = 0; k < nt; k++) { // tasks parallel
    factor(a[k][k], bs, bs);
    for (int i = k + 1; i < nt; i++)
      for (int j = k + 1; j < nt; j++)
        update(a[i][j], a[i][k], a[k][j], bs, bs);
  }
}

// Tiles may be missing, the same, or in part the same.
void lu_table(double **t, int nt, int bs) {
  int i, j, k;
  for (k = 0; k < nt; k++) { // tasks parallel
    double *pivot = t[k * nt + k];
    factor(pivot, bs, bs);
    for (i = k + 1; i < nt; i++)
      for (j = k + 1; j < nt; j++)
        if (t[i * nt + j] && t[i * nt + k] && t[k * nt + j])
          update(t[i * nt + j], t[i * nt + k], t[k * nt + j], bs, bs);
  }
}

void lu_grid(int nt, double *t[nt][nt], int bs) {
  for (int k = 0; k < nt; k++) { // tasks parallel
    factor(t[k][k], bs, bs);
    for (int i = k + 1; i < nt; i++)
      update(t[i][i], t[i][k], t[k][k], bs, bs);
  }
}

// An inspection would count the calls twice.
void lu_counted(double **t, int nt, int bs) {
  int calls = 0;
  for (int k = 0; k < nt; k++) { // tasks sequential: uneven-blocks
    factor(t[k * nt + k], bs, bs);
    for (int i = k + 1; i < nt; i++, calls++)
      update(t[i * nt + i], t[i * nt + k], t[k * nt + k], bs, bs);
  }
  t[0][0] += calls;
}

static int larger(int a, int b) { return a > b ? a : b; }
static int smaller(int a, int b) { return a < b ? a : b; }
static void align_block(int *h, const int *x, const int *y, int n, int i0, int j0, int bs) {
  for (int i = i0; i < smaller(i0 + bs, n + 1); i++)
    for (int j = j0; j < smaller(j0 + bs, n + 1); j++)
      h[i * (n + 1) + j] = x[i - 1] == y[j - 1] ? h[(i - 1) * (n + 1) + j - 1] + 1
                                                : larger(h[(i - 1) * (n + 1) + j], h[i * (n + 1) + j - 1]);
}

void align(int *h, const int *x, const int *y, int n, int bs) {
  for (int i = 1; i <= n; i += bs) // tasks parallel
    for (int j = 1; j <= n; j += bs)
      align_block(h, x, y, n, i, j, bs);
}

int table[4 * B + 1][4 * B + 1];
static void fixed_block(int bi, int bj) {
  for (int i = 1 + bi * B; i <= (bi + 1) * B; i++)
    for (int j = 1 + bj * B; j <= (bj + 1) * B; j++)
      table[i][j] = (table[i - 1][j] + table[i][j - 1] + i) % 1009;
}

void align_fixed(void) {
  for (int bi = 0; bi < 4; bi++) // tasks parallel
    for (int bj = 0; bj < 4; bj++)
      fixed_block(bi, bj);
}

static void scan(double *to, const double *from, int n) {
  for (int i = 1; i < n; i++)
    to[i] = 0.5 * to[i - 1] + from[i];
}

// The pointer itself moves.
void diagonal(double *a, int nb, int bs) {
  for (int i = 1; i < nb; i++, a += nb * bs) // tasks parallel
    for (int j = 1; j < nb; j++) {
      scan(a + (nb + j) * bs, a + j * bs, bs);
      scan(a + (nb + j) * bs, a + (nb + j - 1) * bs, bs);
    }
}

void pipeline(double *a, double *b, int blocks, int stride, int length) {
  for (int step = 0; step < 3; step++) { // tasks parallel
    scan(a, b + (blocks - 1) * stride, length);
    for (int k = 0; k < blocks; k++)
      scan(b + k * stride, a + k * stride, length);
  }
}

void one_scratch(double *a, double *tmp, int blocks, int bs) {
  for (int k = 0; k < blocks; k++) { // tasks sequential: calls-in-order
    scan(tmp, a + k * bs, bs);
    scan(a + k * bs, tmp, bs);
  }
}

void shifted(double *a, int blocks, int bs) {
  for (int k = 0; k < blocks; k++) // tasks sequential: uneven-blocks
    scan(a + k * bs, a + k * bs, 2 * bs);
}

void three(double *a, double *b, double *c, int n) {
  scan(a, c, n); // tasks parallel
  scan(b, c, n);
  scan(c, a, n);
}

void halves(double *a, int n) {
  scan(a, a, n / 2); // tasks parallel
  scan(a + n / 2, a + n / 2, n - n / 2);
  scan(a, a, n);
}

static long mix(long seed, int n) {
  for (int i = 0; i < n; i++)
    seed = (seed * 31 + i) % 1000003;
  return seed;
}

long counts(int n) {
  long first = mix(1, n); // tasks parallel
  long second = mix(2, n);
  long third = mix(first + second, n);
  return first + third;
}
#else
int main(void) {
  for (int bs = 1; bs <= 31; bs += 15) {
    int nt = 4, n = nt * bs, size = (n + 4) * (n + 4);
    double *a = doubles(size, 1);
    lu_tiles(a, nt, bs), lu_sized(a, nt, bs), lu_vla(nt, bs, (void *)a), SHOW(a, size);
    for (int gap = 0; gap < 3; gap++) {
      double *t[16];
      for (int i = 0; i < 16; i++)
        t[i] = a + i * 7 % (gap == 1 ? 5 : 16) * (gap == 2 ? bs * bs / 2 : bs * bs);
      lu_grid(nt, (void *)t, bs), lu_counted(t, nt, bs);
      t[6] = NULL, lu_table(t, nt, bs), SHOW(a, size);
    }
    lu_rows(a, n, bs), lu_rows(a, n - 2, bs), SHOW(a, size);
  }
  for (int bs = 37; bs < 200; bs += 80) {
    int n = 500, size = (n + 1) * (n + 1), *h = ints(size, 2, 3);
    align(h, ints(n, 3, 4), ints(n, 4, 4), n, bs), SHOW(h, size);
    align(h, h + 3000, h + 90000, n, bs), SHOW(h, size);
  }
  align_fixed(), SHOW(table, 4 * B + 1);
  int n = 200000;
  double *a = doubles(n, 5), *b = doubles(n, 6), *c = doubles(n, 7);
  diagonal(a, 4, 10000), one_scratch(a, b, 10, 10000), shifted(a, 9, 10000), SHOW(a, n);
  pipeline(a, b, 10, 10000, 10000), pipeline(a, b, 10, 9000, 10000), pipeline(a, a + 5, 10, 10000, 10000), SHOW(a, n), SHOW(b, n);
  three(a, b, c, n), three(a, a + 9, c, n - 9), three(a, b, b, n), three(NULL, NULL, NULL, 0), SHOW(a, n), SHOW(b, n), SHOW(c, n);
  halves(a, n), halves(a, 1), SHOW(a, n);
  printf("%ld %ld\n", counts(n), counts(3));
}
#endif
