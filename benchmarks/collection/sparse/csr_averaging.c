// Repeated products with a sparse matrix in compressed rows, held in a
// structure of pointers. Each row averages a few elements, so the values draw
// together.

#include "bench.h"

struct matrix {
  int rows, entries;
  int *start, *column;
  double *value;
};

static struct matrix build(int rows) {
  int *start = allocate(rows + 1, sizeof *start);
  // all: sequential: each row starts where the one before ends
  for (int i = 0; i < rows; i++)
    start[i + 1] = start[i] + 2 + (int)(scramble(i) % 9);

  int entries = start[rows];
  int *column = allocate(entries, sizeof *column);
  double *value = allocate(entries, sizeof *value);
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : start[0 : rows + 1])
  // gpu:     map(from : column[0 : entries], value[0 : entries])
  for (int i = 0; i < rows; i++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = start[i]; k < start[i + 1]; k++) {
      column[k] = (i + 3 * (k - start[i])) % rows;
      value[k] = 1.0 / (start[i + 1] - start[i]);
    }
  return (struct matrix){rows, entries, start, column, value};
}

static void multiply(const struct matrix *a, const double *x, double *y) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(to : a[0 : 1], a->start[0 : a->rows + 1],
  // gpu:         a->column[0 : a->entries], a->value[0 : a->entries],
  // gpu:         x[0 : a->rows]) map(from : y[0 : a->rows])
  for (int i = 0; i < a->rows; i++) {
    double sum = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : sum)
    // simd: #pragma omp simd reduction(+ : sum)
    for (int k = a->start[i]; k < a->start[i + 1]; k++)
      sum += a->value[k] * x[a->column[k]];
    y[i] = sum;
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 53, 100003);
  int rounds = input_size(argc, argv, 2, 200);
  struct matrix a = build(n);
  double *x = allocate(n, sizeof *x);
  double *y = allocate(n, sizeof *y);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(from : x[0 : n])
  for (int i = 0; i < n; i++)
    x[i] = 1 + i % 2;

  // all: sequential: each round averages the result of the round before
  for (int round = 0; round < rounds; round++) {
    multiply(&a, x, y);
    multiply(&a, y, x);
  }

  double least = INFINITY, greatest = 0;
  // cpu: #pragma omp parallel for reduction(min : least)
  // cpu:     reduction(max : greatest)
  // simd: #pragma omp simd reduction(min : least) reduction(max : greatest)
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(min : least) reduction(max : greatest)
  // gpu:     map(to : x[0 : n])
  for (int i = 0; i < n; i++) {
    least = fmin(least, x[i]);
    greatest = fmax(greatest, x[i]);
  }
  report("least", least);
  report("greatest", greatest);
  check(least > 1.3 && greatest < 1.7, "ones and twos average out");
  free(a.start);
  free(a.column);
  free(a.value);
  free(x);
  free(y);
  return 0;
}
