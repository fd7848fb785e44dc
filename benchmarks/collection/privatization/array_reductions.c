// Column sums, column maxima and power sums of a table that is read row by row.
// Every row updates the same elements of the results.

#include "bench.h"

#define COLUMNS 11
#define POWERS 4

static double entry(int row, int column) { return (column + 1.0) * (row % 97); }

static void summarize(int rows, double *sum, double *peak) {
  // cpu: #pragma omp parallel for reduction(+ : sum[0 : COLUMNS])
  // cpu:     reduction(max : peak[0 : COLUMNS])
  // simd: #pragma omp simd reduction(+ : sum[0 : COLUMNS])
  // simd:     reduction(max : peak[0 : COLUMNS])
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : sum[0 : COLUMNS]) reduction(max : peak[0 : COLUMNS])
  for (int r = 0; r < rows; r++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int c = 0; c < COLUMNS; c++) {
      double value = entry(r, c);
      sum[c] += value;
      if (value > peak[c])
        peak[c] = value;
    }
}

// Leaves moment[0] alone.
static void add_powers(int rows, double *moment) {
  // cpu: #pragma omp parallel for reduction(+ : moment[1 : POWERS - 1])
  // simd: #pragma omp simd reduction(+ : moment[1 : POWERS - 1])
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     reduction(+ : moment[1 : POWERS - 1])
  for (int r = 0; r < rows; r++) {
    double power = 1;
    // all: sequential: each power comes from the one before
    for (int p = 1; p < POWERS; p++) {
      power *= entry(r, 0);
      moment[p] += power;
    }
  }
}

int main(int argc, char **argv) {
  int periods = input_size(argc, argv, 3, 500001), rows = 97 * periods;
  double *sum = allocate(COLUMNS, sizeof *sum);
  double *peak = allocate(COLUMNS, sizeof *peak);
  double moment[POWERS] = {rows};
  double triangle = 96 * 97 / 2;

  summarize(rows, sum, peak);
  add_powers(rows, moment);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : sum[0 : COLUMNS], peak[0 : COLUMNS])
  for (int c = 0; c < COLUMNS; c++)
    wrong += sum[c] != (c + 1) * triangle * periods || peak[c] != (c + 1) * 96;
  report("sum", sum[COLUMNS - 1]);
  report("mean square", moment[2] / moment[0]);
  check(wrong == 0, "each column has its closed forms");
  check(is_close(moment[3], triangle * triangle * periods),
        "the cubes sum to the square of the sum");
  free(sum);
  free(peak);
  return 0;
}
