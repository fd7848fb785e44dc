// Solves a diagonally dominant system by LU factorization without pivoting, and
// by substitution forwards along rows and backwards along columns.

#include "bench.h"

static void factor(int n, double *a) {
  // gpu: #pragma omp target data map(tofrom : a[0 : n * n])
  // all: sequential: each step eliminates in what the step before has left
  for (int k = 0; k < n - 1; k++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = k + 1; i < n; i++) {
      double ratio = a[i * n + k] / a[k * n + k];
      a[i * n + k] = ratio;
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= ratio * a[k * n + j];
    }
}

static void substitute(int n, const double *a, double *x) {
  // all: sequential: x[i] needs all the elements before it
  for (int i = 1; i < n; i++) {
    double sum = 0;
    // cpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
    // gpu:     map(to : a[i * n : i], x[0 : i])
    for (int j = 0; j < i; j++)
      sum += a[i * n + j] * x[j];
    x[i] -= sum;
  }
  // all: sequential: x[j] is final only after all later columns
  for (int j = n - 1; j > 0; j--) {
    double known = x[j] /= a[j * n + j];
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : a[j : (j - 1) * n + 1]) map(tofrom : x[0 : j])
    for (int i = 0; i < j; i++)
      x[i] -= a[i * n + j] * known;
  }
  x[0] /= a[0];
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 23, 1501);
  double *a = allocate(n * n, sizeof *a);
  double *x = allocate(n, sizeof *x);

  // The right-hand side is that of the solution 1, 2, 3, ...
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : a[0 : n * n], x[0 : n])
  for (int i = 0; i < n; i++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int j = 0; j < n; j++) {
      a[i * n + j] = noise(i * n + j) + (i == j ? n : 0);
      sum += a[i * n + j] * (j + 1);
    }
    x[i] = sum;
  }

  factor(n, a);
  substitute(n, a, x);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : n])
  for (int i = 0; i < n; i++)
    wrong += !is_close(x[i], i + 1);
  report("last pivot", a[n * n - 1]);
  report("last unknown", x[n - 1]);
  check(wrong == 0, "the solution is the chosen one");
  free(a);
  free(x);
  return 0;
}
