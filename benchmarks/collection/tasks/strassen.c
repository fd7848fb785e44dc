// Strassen's matrix product, for an order that is a power of two. The entries
// are small integers, so a product with a vector checks the result exactly.

#include "bench.h"

// The rows of a and b are lda and ldb apart, and those of c are adjacent.
static void multiply(int n, const double *a, int lda, const double *b, int ldb,
                     double *c) {
  // cpu: #pragma omp parallel for
  for (int i = 0; i < n; i++) {
    // cpu: #pragma omp parallel for
    for (int j = 0; j < n; j++)
      c[i * n + j] = 0;
    // cpu: #pragma omp parallel for reduction(+ : c[i * n : n])
    for (int k = 0; k < n; k++)
      // cpu: #pragma omp parallel for
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * lda + k] * b[k * ldb + j];
  }
}

static void strassen(int n, const double *a, int lda, const double *b, int ldb,
                     double *c) {
  if (n <= 64) {
    multiply(n, a, lda, b, ldb, c);
    return;
  }
  int h = n / 2, q = h * h;
  const double *a11 = a, *a12 = a + h, *a21 = a + h * lda, *a22 = a21 + h;
  const double *b11 = b, *b12 = b + h, *b21 = b + h * ldb, *b22 = b21 + h;
  // Ten sums of quarters, and seven products.
  double *s = allocate(10 * q, sizeof *s);
  double *p = allocate(7 * q, sizeof *p);

  // cpu: #pragma omp parallel for
  for (int i = 0; i < h; i++)
    // cpu: #pragma omp parallel for
    for (int j = 0; j < h; j++) {
      int at = i * h + j, x = i * lda + j, y = i * ldb + j;
      s[at] = b12[y] - b22[y];
      s[q + at] = a11[x] + a12[x];
      s[2 * q + at] = a21[x] + a22[x];
      s[3 * q + at] = b21[y] - b11[y];
      s[4 * q + at] = a11[x] + a22[x];
      s[5 * q + at] = b11[y] + b22[y];
      s[6 * q + at] = a12[x] - a22[x];
      s[7 * q + at] = b21[y] + b22[y];
      s[8 * q + at] = a11[x] - a21[x];
      s[9 * q + at] = b11[y] + b12[y];
    }

  // tasks: #pragma omp task final(h <= 128)
  strassen(h, a11, lda, s, h, p);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, s + q, h, b22, ldb, p + q);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, s + 2 * q, h, b11, ldb, p + 2 * q);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, a22, lda, s + 3 * q, h, p + 3 * q);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, s + 4 * q, h, s + 5 * q, h, p + 4 * q);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, s + 6 * q, h, s + 7 * q, h, p + 5 * q);
  // tasks: #pragma omp task final(h <= 128)
  strassen(h, s + 8 * q, h, s + 9 * q, h, p + 6 * q);
  // tasks: #pragma omp taskwait

  // cpu: #pragma omp parallel for
  for (int i = 0; i < h; i++)
    // cpu: #pragma omp parallel for
    for (int j = 0; j < h; j++) {
      const double *m = p + i * h + j;
      c[i * n + j] = m[4 * q] + m[3 * q] - m[q] + m[5 * q];
      c[i * n + h + j] = m[0] + m[q];
      c[(h + i) * n + j] = m[2 * q] + m[3 * q];
      c[(h + i) * n + h + j] = m[4 * q] + m[0] - m[2 * q] - m[6 * q];
    }
  free(s);
  free(p);
}

static double dot(int n, const double *x, const double *y) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 128, 2048);
  double *a = allocate(n * n, sizeof *a);
  double *b = allocate(n * n, sizeof *b);
  double *c = allocate(n * n, sizeof *c);
  // cpu: #pragma omp parallel for
  for (int i = 0; i < n * n; i++) {
    a[i] = scramble(2 * i) % 8;
    b[i] = scramble(2 * i + 1) % 8;
  }

  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  strassen(n, a, n, b, n, c);

  // The vector is the first row of a.
  double *image = allocate(n, sizeof *image);
  // cpu: #pragma omp parallel for
  for (int i = 0; i < n; i++)
    image[i] = dot(n, b + i * n, a);
  int wrong = 0;
  double trace = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong, trace)
  for (int i = 0; i < n; i++) {
    wrong += dot(n, c + i * n, a) != dot(n, a + i * n, image);
    trace += c[i * n + i];
  }
  report("trace", trace);
  check(wrong == 0, "the product maps a vector as its factors do");
  free(a);
  free(b);
  free(c);
  free(image);
  return 0;
}
