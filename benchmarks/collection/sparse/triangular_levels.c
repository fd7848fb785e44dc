// Solves sparse lower triangular systems in place, row by row and level by
// level. Row i refers to rows up to i / 2, so the rows from one power of two to
// the next form a level.

#include "bench.h"

enum { PER_ROW = 3 };

static double row_sum(const int *column, const double *value, const double *x,
                      int i) {
  const int *j = column + PER_ROW * i;
  const double *v = value + PER_ROW * i;
  return v[0] * x[j[0]] + v[1] * x[j[1]] + v[2] * x[j[2]];
}

static void solve_by_rows(int n, const int *column, const double *value,
                          double *x) {
  // all: sequential: a row needs the solution of earlier rows
  for (int i = 1; i < n; i++)
    x[i] -= row_sum(column, value, x, i);
}

static void solve_by_levels(int n, const int *column, const double *value,
                            double *x) {
  // all: sequential: a level needs the solution of earlier levels
  for (int first = 1; first < n; first *= 2) {
    int rows = 2 * first < n ? first : n - first;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : column[PER_ROW * first : PER_ROW * rows],
    // gpu:         value[PER_ROW * first : PER_ROW * rows])
    // gpu:     map(tofrom : x[0 : first + rows])
    for (int i = first; i < first + rows; i++)
      x[i] -= row_sum(column, value, x, i);
  }
}

// The diagonal is one, and row 0 has no other entry.
static void multiply(int n, const int *column, const double *value,
                     const double *x, double *y) {
  y[0] = x[0];
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : column[PER_ROW : PER_ROW * (n - 1)],
  // gpu:         value[PER_ROW : PER_ROW * (n - 1)], x[0 : n])
  // gpu:     map(from : y[1 : n - 1])
  for (int i = 1; i < n; i++)
    y[i] = x[i] + row_sum(column, value, x, i);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 100003);
  int rounds = input_size(argc, argv, 2, 600);
  int *column = allocate(PER_ROW * n, sizeof *column);
  double *value = allocate(PER_ROW * n, sizeof *value);
  double *x = allocate(n, sizeof *x);
  double *y = allocate(n, sizeof *y);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : column[0 : PER_ROW * n], value[0 : PER_ROW * n],
  // gpu:         x[0 : n])
  for (int i = 0; i < n; i++) {
    x[i] = 1 + noise(i);
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = 0; k < PER_ROW; k++) {
      column[PER_ROW * i + k] = i / (k + 2);
      value[PER_ROW * i + k] = 0.25 * noise(n + PER_ROW * i + k);
    }
  }

  // all: sequential: each round starts from the solution of the round before
  for (int round = 0; round < rounds; round++) {
    multiply(n, column, value, x, y);
    solve_by_rows(n, column, value, y);
    multiply(n, column, value, y, x);
    solve_by_levels(n, column, value, x);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : n])
  for (int i = 0; i < n; i++)
    wrong += !is_close(x[i], 1 + noise(i));
  report("last", x[n - 1]);
  check(wrong == 0, "solving undoes multiplying");
  free(column);
  free(value);
  free(x);
  free(y);
  return 0;
}
