// Counts lattice paths, modulo 2^32: each cell adds the cells above it and to
// its left. The table is swept by rows, and again by antidiagonals, whose cells
// are independent.

#include "bench.h"

#define AT(i, j) ((i) * n + (j))

static void sweep_rows(int n, unsigned *t) {
  // all: sequential: a cell needs the cell above it
  for (int i = 1; i < n; i++)
    // all: sequential: a cell needs the cell to its left
    for (int j = 1; j < n; j++)
      t[AT(i, j)] += t[AT(i - 1, j)] + t[AT(i, j - 1)];
}

static void sweep_diagonals(int n, unsigned *t) {
  // all: sequential: each antidiagonal needs the one before
  for (int d = 2; d <= 2 * n - 2; d++) {
    int first = d < n ? 1 : d - n + 1;
    int cells = d - 2 * first + 1;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(tofrom : t[AT(first - 1, d - first) : cells * (n - 1) + 2])
    for (int i = first; i < first + cells; i++)
      t[AT(i, d - i)] += t[AT(i - 1, d - i)] + t[AT(i, d - i - 1)];
  }
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 23, 701);
  unsigned sweeps = input_size(argc, argv, 2, 700);
  unsigned *a = allocate(n * n, sizeof *a);
  unsigned *b = allocate(n * n, sizeof *b);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : a[0 : n * n], b[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int j = 0; j < n; j++)
      a[AT(i, j)] = b[AT(i, j)] = i == 0 || j == 0;

  // all: sequential: each sweep adds to the tables of the sweep before
  for (unsigned sweep = 0; sweep < sweeps; sweep++) {
    sweep_rows(n, a);
    sweep_diagonals(n, b);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : a[0 : n * n], b[0 : n * n])
  for (int i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (int j = 0; j < n; j++)
      wrong += a[AT(i, j)] != b[AT(j, i)];
  report("corner", a[n * n - 1]);
  check(wrong == 0, "both orders give the same symmetric table");
  check(a[AT(1, 1)] == 2 * sweeps,
        "each sweep adds two paths to the first cell");
  free(a);
  free(b);
  return 0;
}
