// Solves a sparse positive definite system by conjugate gradients. The matrix
// couples each unknown to two others on a ring. The vectors stay on the device.

#include "bench.h"

enum { PER_ROW = 3 };

static void multiply(int n, const int *column, const double *value,
                     const double *x, double *y) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = PER_ROW * i; k < PER_ROW * (i + 1); k++)
      sum += value[k] * x[column[k]];
    y[i] = sum;
  }
}

static double dot(int n, const double *x, const double *y) {
  double sum = 0;
  // cpu: #pragma omp parallel for reduction(+ : sum)
  // simd: #pragma omp simd reduction(+ : sum)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}

static void solve(int n, const int *column, const double *value, double *x,
                  double *r, double *p, double *q) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    x[i] = 0;
    p[i] = r[i];
  }
  double square = dot(n, r, r);
  // all: sequential: each iteration continues from the one before
  do {
    multiply(n, column, value, p, q);
    double step = square / dot(n, p, q), before = square;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) {
      x[i] += step * p[i];
      r[i] -= step * q[i];
    }
    square = dot(n, r, r);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      p[i] = r[i] + square / before * p[i];
  } while (square > 1e-24);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 41, 300007);
  double diagonal = 2 + 1.0 / input_size(argc, argv, 1, 100);
  int *column = allocate(PER_ROW * n, sizeof *column);
  double *value = allocate(PER_ROW * n, sizeof *value);
  double *x = allocate(n, sizeof *x);
  double *r = allocate(n, sizeof *r);
  double *p = allocate(n, sizeof *p);
  double *q = allocate(n, sizeof *q);

  // gpu: #pragma omp target enter data
  // gpu:     map(alloc : column[0 : PER_ROW * n], value[0 : PER_ROW * n],
  // gpu:         x[0 : n], r[0 : n], p[0 : n], q[0 : n])
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) {
    x[i] = 1 + noise(i);
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = 0; k < PER_ROW; k++) {
      column[PER_ROW * i + k] = (i + n + 7 * (k - 1)) % n;
      value[PER_ROW * i + k] = k == 1 ? diagonal : -1;
    }
  }
  multiply(n, column, value, x, r);
  solve(n, column, value, x, r, p, q);
  // gpu: #pragma omp target exit data map(from : x[0 : n])
  // gpu:     map(release : column[0 : PER_ROW * n], value[0 : PER_ROW * n],
  // gpu:         r[0 : n], p[0 : n], q[0 : n])

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : n])
  for (int i = 0; i < n; i++)
    wrong += !is_close(x[i], 1 + noise(i));
  report("last", x[n - 1]);
  check(wrong == 0, "the solution is the chosen one");
  free(column);
  free(value);
  free(x);
  free(r);
  free(p);
  free(q);
  return 0;
}
