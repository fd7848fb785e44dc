// Repeated summed-area tables of a matrix of ones, modulo 2^32. Along the rows
// only the outer loop is parallel, and along the columns only the inner one.

#include "bench.h"

static void sum_rows(int rows, int columns, unsigned a[rows][columns]) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : a[0 : rows])
  for (int i = 0; i < rows; i++)
    // all: sequential: a[i][j] needs the new a[i][j - 1]
    for (int j = 1; j < columns; j++)
      a[i][j] += a[i][j - 1];
}

static void sum_columns(int rows, int columns, unsigned a[rows][columns]) {
  // all: sequential: row i needs the new row i - 1
  for (int i = 1; i < rows; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(tofrom : a[i - 1 : 2])
    for (int j = 0; j < columns; j++)
      a[i][j] += a[i - 1][j];
}

int main(int argc, char **argv) {
  int rows = input_size(argc, argv, 23, 701);
  int columns = input_size(argc, argv, 29, 903);
  unsigned rounds = input_size(argc, argv, 3, 1800);
  unsigned (*a)[columns] = allocate(rows, sizeof *a);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : a[0 : rows])
  for (int i = 0; i < rows; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < columns; j++)
      a[i][j] = 1;

  // all: sequential: each round sums the table of the round before
  for (unsigned round = 0; round < rounds; round++) {
    sum_rows(rows, columns, a);
    sum_columns(rows, columns, a);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : a[0 : rows])
  for (int i = 0; i < rows; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < columns; j++)
      wrong += a[i][j] != a[i][0] * a[0][j];
  report("corner", a[rows - 1][columns - 1]);
  check(wrong == 0, "the table is the product of its edges");
  check(a[1][0] == rounds + 1 && a[0][2] == (rounds + 1) * (rounds + 2) / 2,
        "the edges hold binomial coefficients");
  free(a);
  return 0;
}
