// Callees that are too large to inline, and recursive ones.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
struct plate {
  int width;
  double *cells;
};
void rows(int n, int m, double *a);
void neighbours(int n, int m, double *a);
void members(int n, struct plate *p);
double folded(int n, double *a);
void recursive(int n, int *out);
void work_array(int n, double *a);

#ifndef DRIVER
#define X4(x) x x x x
#define STIR(v) X4(X4(X4(X4(v = v * 0.75 + 1.5 / (v * v + 2);))))
static void stir(int m, double *row) {
  for (int j = 0; j < m; j++) {
    double v = row[j];
    STIR(v)
    row[j] = v;
  }
}
void rows(int n, int m, double *a) {
  for (int i = 0; i < n; i++) // parallel
    stir(m, a + i * m);
}
void neighbours(int n, int m, double *a) {
  for (int i = 0; i < n; i++) // sequential: dependence
    stir(4, a + 3 * i);
}

static void stir_row(struct plate *p, int i) {
  for (int j = 0; j < p->width; j++) {
    double v = p->cells[i * p->width + j];
    STIR(v)
    p->cells[i * p->width + j] = v;
  }
}
void members(int n, struct plate *p) {
  for (int i = 0; i < n; i++) // parallel
    stir_row(p, i);
}

static double stirred(double v) {
  STIR(v)
  return v;
}
double folded(int n, double *a) {
  double x = 1;
  for (int i = 0; i < n; i++) // sequential: carried-scalar
    a[i] = x = stirred(x);
  return x;
}

static int steps(int n) { return n < 2 ? 1 : steps(n - 1) + steps(n - 2); }
static int count_down(int n, int *out) { return n ? *out += count_down(n - 1, out) : 1; }
void recursive(int n, int *out) {
  for (int i = 0; i < n; i++) // parallel
    out[i] = steps(i % 12);
  for (int i = 0; i < n; i++) // sequential: complex-call
    count_down(2, out + i);
}

static void fill(double v, double *to) {
  STIR(v)
  for (int j = 0; j < 4; j++)
    to[j] = v + j;
}
void work_array(int n, double *a) {
  double four[4];
  for (int i = 0; i < n; i++) { // parallel
    fill(a[i], four);
    a[i] = four[1] * four[3];
  }
}
#else
int main(void) {
  double *a = doubles(400, 1);
  struct plate p = {20, a};
  int *out = ints(400, 1, 9);
  rows(20, 20, a);
  neighbours(100, 4, a);
  members(20, &p);
  members(0, NULL);
  work_array(400, a);
  SHOW(a, 400);
  printf("%a\n", folded(400, a));
  recursive(400, out);
  SHOW(out, 400);
}
#endif
