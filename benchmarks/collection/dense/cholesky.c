// The Cholesky factor of a symmetric matrix, in place and column by column. The
// matrix is built from a known factor, whose row i holds i + 1.

#include "bench.h"

static void factor(int n, double a[n][n]) {
  // gpu: #pragma omp target data map(tofrom : a[0 : n])
  // all: sequential: each column needs all the columns before it
  for (int j = 0; j < n; j++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = j; i < n; i++) {
      double sum = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : sum)
      // simd: #pragma omp simd reduction(+ : sum)
      for (int k = 0; k < j; k++)
        sum += a[i][k] * a[j][k];
      a[i][j] -= sum;
    }
    // gpu: #pragma omp target update from(a[j][j : 1])
    double pivot = sqrt(a[j][j]);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = j; i < n; i++)
      a[i][j] /= pivot;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 23, 1601);
  double (*a)[n] = allocate(n, sizeof *a);

  // Only the lower triangle is stored.
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : a[0 : n])
  for (int i = 0; i < n; i++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j <= i; j++)
      a[i][j] = (i + 1.0) * (j + 1.0) * (j + 1.0);

  factor(n, a);

  int wrong = 0;
  double log_determinant = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong, log_determinant)
  // simd: #pragma omp simd reduction(+ : wrong, log_determinant)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : wrong, log_determinant) map(to : a[0 : n])
  for (int i = 0; i < n; i++) {
    log_determinant += 2 * log(a[i][i]);
    // cpu gpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j <= i; j++)
      wrong += !is_close(a[i][j], i + 1);
  }
  report("log determinant", log_determinant);
  check(wrong == 0, "the factor is the known one");
  free(a);
  return 0;
}
