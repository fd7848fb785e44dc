// The Cholesky factor of a matrix that is stored tile by tile, nt * nt tiles of
// bs * bs elements. It is built from a known factor, whose row i holds i + 1.

#include "bench.h"

static double dot(int n, const double *x, const double *y) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  for (int k = 0; k < n; k++)
    sum += x[k] * y[k];
  return sum;
}

// Factors a tile of the diagonal.
static void potrf(double *a, int bs) {
  // cpu: sequential: each column needs all the columns before it
  for (int j = 0; j < bs; j++) {
    double pivot = sqrt(a[j * bs + j] - dot(j, a + j * bs, a + j * bs));
    a[j * bs + j] = pivot;
    // cpu: #pragma omp parallel for
    for (int i = j + 1; i < bs; i++)
      a[i * bs + j] = (a[i * bs + j] - dot(j, a + i * bs, a + j * bs)) / pivot;
  }
}

// Divides b by the transpose of the triangle l.
static void trsm(const double *l, double *b, int bs) {
  // cpu: #pragma omp parallel for
  for (int i = 0; i < bs; i++)
    // cpu: sequential: each element needs those to its left
    for (int j = 0; j < bs; j++)
      b[i * bs + j] =
          (b[i * bs + j] - dot(j, b + i * bs, l + j * bs)) / l[j * bs + j];
}

// Takes a times its transpose from the lower triangle of c.
static void syrk(const double *a, double *c, int bs) {
  // cpu: #pragma omp parallel for
  for (int i = 0; i < bs; i++)
    // cpu: #pragma omp parallel for
    for (int j = 0; j <= i; j++)
      c[i * bs + j] -= dot(bs, a + i * bs, a + j * bs);
}

// Takes a times the transpose of b from c.
static void gemm(const double *a, const double *b, double *c, int bs) {
  // cpu: #pragma omp parallel for
  for (int i = 0; i < bs; i++)
    // cpu: #pragma omp parallel for
    for (int j = 0; j < bs; j++)
      c[i * bs + j] -= dot(bs, a + i * bs, b + j * bs);
}

static void factor(double *a, int nt, int bs) {
  int size = bs * bs;
  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  for (int k = 0; k < nt; k++) {
    // tasks: #pragma omp task depend(inout : a[(k * nt + k) * size : size])
    potrf(a + (k * nt + k) * size, bs);
    for (int i = k + 1; i < nt; i++)
      // tasks: #pragma omp task depend(in : a[(k * nt + k) * size : size])
      // tasks:     depend(inout : a[(i * nt + k) * size : size])
      trsm(a + (k * nt + k) * size, a + (i * nt + k) * size, bs);
    for (int i = k + 1; i < nt; i++) {
      for (int j = k + 1; j < i; j++)
        // tasks: #pragma omp task depend(in : a[(i * nt + k) * size : size])
        // tasks:     depend(in : a[(j * nt + k) * size : size])
        // tasks:     depend(inout : a[(i * nt + j) * size : size])
        gemm(a + (i * nt + k) * size, a + (j * nt + k) * size,
             a + (i * nt + j) * size, bs);
      // tasks: #pragma omp task depend(in : a[(i * nt + k) * size : size])
      // tasks:     depend(inout : a[(i * nt + i) * size : size])
      syrk(a + (i * nt + k) * size, a + (i * nt + i) * size, bs);
    }
  }
}

// Where the element of row i and column j is stored.
static int place(int i, int j, int nt, int bs) {
  return ((i / bs * nt + j / bs) * bs + i % bs) * bs + j % bs;
}

int main(int argc, char **argv) {
  int nt = input_size(argc, argv, 4, 40), bs = input_size(argc, argv, 5, 64);
  int n = nt * bs;
  double *a = allocate(n * n, sizeof *a);

  // Only the lower triangle is used.
  // cpu: #pragma omp parallel for
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    for (int j = 0; j <= i; j++)
      a[place(i, j, nt, bs)] = (i + 1.0) * (j + 1.0) * (j + 1.0);

  factor(a, nt, bs);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    for (int j = 0; j <= i; j++)
      wrong += !is_close(a[place(i, j, nt, bs)], i + 1);
  report("last pivot", a[n * n - 1]);
  check(wrong == 0, "the factor is the known one");
  free(a);
  return 0;
}
