// The product of two matrices, once by dot products and once by sums of scaled
// rows. The factors have rank one, so the product is known.

#include "bench.h"

static void by_dots(int n, int m, int p, double a[n][m], double b[m][p],
                    double c[n][p]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : a[0 : n], b[0 : m]) map(from : c[0 : n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < p; j++) {
      double sum = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : sum)
      // simd: #pragma omp simd reduction(+ : sum)
      for (int k = 0; k < m; k++)
        sum += a[i][k] * b[k][j];
      c[i][j] = sum;
    }
}

// Adds the product to c.
static void by_rows(int n, int m, int p, double a[n][m], double b[m][p],
                    double c[n][p]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : a[0 : n], b[0 : m]) map(tofrom : c[0 : n])
  for (int i = 0; i < n; i++) {
    double *row = c[i];
    // cpu gpu: #pragma omp parallel for reduction(+ : row[0 : p])
    // simd: #pragma omp simd reduction(+ : row[0 : p])
    for (int k = 0; k < m; k++)
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 0; j < p; j++)
        row[j] += a[i][k] * b[k][j];
  }
}

static void fill(int rows, int columns, double a[rows][columns]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : a[0 : rows])
  for (int i = 0; i < rows; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < columns; j++)
      a[i][j] = (i + 1.0) / (j + 1.0);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 13, 701);
  int m = input_size(argc, argv, 17, 751);
  int p = input_size(argc, argv, 11, 803);
  double (*a)[m] = allocate(n, sizeof *a);
  double (*b)[p] = allocate(m, sizeof *b);
  double (*c)[p] = allocate(n, sizeof *c);

  fill(n, m, a);
  fill(m, p, b);
  by_dots(n, m, p, a, b, c);
  by_rows(n, m, p, a, b, c);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : c[0 : n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < p; j++)
      wrong += !is_close(c[i][j], 2.0 * m * (i + 1) / (j + 1));
  report("corner", c[n - 1][p - 1]);
  check(wrong == 0, "each element is twice the known product");
  free(a);
  free(b);
  free(c);
  return 0;
}
