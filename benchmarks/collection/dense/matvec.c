// A matrix times a vector. The matrix has rank one, so the product is known.

#include "bench.h"

static void multiply(int n, const double *a, const double *x, double *y) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : a[0 : n * n], x[0 : n]) map(from : y[0 : n])
  for (int i = 0; i < n; i++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int j = 0; j < n; j++)
      sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 37, 2000);
  int repeats = input_size(argc, argv, 2, 100);
  double *a = allocate((size_t)n * n, sizeof *a);
  double *x = allocate(n, sizeof *x);
  double *y = allocate(n, sizeof *y);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : a[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      a[i * n + j] = (i + 1.0) * (j + 1.0);

  // all: sequential: every round writes all of x and y
  for (int round = 1; round <= repeats; round++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for map(from : x[0 : n])
    for (int j = 0; j < n; j++)
      x[j] = round / (j + 1.0);
    multiply(n, a, x, y);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : y[0 : n])
  for (int i = 0; i < n; i++)
    wrong += !is_close(y[i], (i + 1.0) * n * repeats);
  report("last", y[n - 1]);
  check(wrong == 0, "each element has its closed form");
  free(a);
  free(x);
  free(y);
  return 0;
}
