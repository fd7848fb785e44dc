// Jacobi iteration on a sparse matrix in ELLPACK form: every row has the same
// number of slots, some of them empty, and the storage is slot by slot.

#include "bench.h"

#define SLOTS 7
#define EMPTY (-1)
#define DIAGONAL 8.0

static double solution(size_t i) { return 1.0 + i % 5; }

static void relax(size_t n, const int *column, const double *value,
                  const double *b, const double *x, double *next) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (size_t i = 0; i < n; i++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (size_t slot = 0; slot < SLOTS; slot++) {
      int j = column[slot * n + i];
      if (j == EMPTY)
        continue;
      sum += value[slot * n + i] * x[j];
    }
    next[i] = (b[i] - sum) / DIAGONAL;
  }
}

int main(int argc, char **argv) {
  size_t n = input_size(argc, argv, 29, 1000003);
  int sweeps = input_size(argc, argv, 15, 50);
  int *column = allocate(SLOTS * n, sizeof *column);
  double *value = allocate(SLOTS * n, sizeof *value);
  double *b = allocate(n, sizeof *b);
  double *x = allocate(n, sizeof *x);
  double *y = allocate(n, sizeof *y);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : column[0 : SLOTS * n], value[0 : SLOTS * n], b[0 : n])
  for (size_t i = 0; i < n; i++) {
    double sum = DIAGONAL * solution(i);
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (size_t slot = 0; slot < SLOTS; slot++) {
      size_t k = slot * n + i, j = (i + 1 + slot * slot % (n - 1)) % n;
      int used = slot <= i % SLOTS;
      column[k] = used ? (int)j : EMPTY;
      value[k] = used ? noise(k) - 0.5 : 0;
      sum += value[k] * solution(j);
    }
    b[i] = sum;
  }

  // A relaxation shrinks the error by 3.5 / 8 or more.
  // gpu: #pragma omp target data
  // gpu:     map(to : column[0 : SLOTS * n], value[0 : SLOTS * n], b[0 : n])
  // gpu:     map(tofrom : x[0 : n]) map(alloc : y[0 : n])
  // all: sequential: each sweep improves the result of the sweep before
  for (int sweep = 0; sweep < sweeps; sweep++) {
    relax(n, column, value, b, x, y);
    relax(n, column, value, b, y, x);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : n])
  for (size_t i = 0; i < n; i++)
    wrong += !is_close(x[i], solution(i));
  report("right-hand side", b[n - 1]);
  report("last", x[n - 1]);
  check(wrong == 0, "the solution is the chosen one");
  free(column);
  free(value);
  free(b);
  free(x);
  free(y);
  return 0;
}
