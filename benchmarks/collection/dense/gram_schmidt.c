// Makes the rows of a matrix orthonormal by the modified Gram-Schmidt method.
// The norms that it divides by multiply to the volume that the rows spanned.

#include "bench.h"

static double orthonormalize(int rows, int length, double *q) {
  double log_volume = 0;
  // gpu: #pragma omp target data map(tofrom : q[0 : rows * length])
  // all: sequential: row k is final only after all the rows before it
  for (int k = 0; k < rows; k++) {
    double *unit = q + k * length;
    double square = 0;
    // cpu: #pragma omp parallel for reduction(+ : square)
    // simd: #pragma omp simd reduction(+ : square)
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     reduction(+ : square)
    for (int j = 0; j < length; j++)
      square += unit[j] * unit[j];
    double norm = sqrt(square);
    log_volume += log(norm);
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int j = 0; j < length; j++)
      unit[j] /= norm;

    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = k + 1; i < rows; i++) {
      double *row = q + i * length;
      double along = 0;
      // cpu gpu: #pragma omp parallel for reduction(+ : along)
      // simd: #pragma omp simd reduction(+ : along)
      for (int j = 0; j < length; j++)
        along += row[j] * unit[j];
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (int j = 0; j < length; j++)
        row[j] -= along * unit[j];
    }
  }
  return log_volume;
}

int main(int argc, char **argv) {
  int rows = input_size(argc, argv, 13, 801);
  int length = input_size(argc, argv, 29, 1501);
  double *q = allocate(rows * length, sizeof *q);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : q[0 : rows * length])
  for (int k = 0; k < rows * length; k++)
    q[k] = noise(k) - 0.5;

  double log_volume = orthonormalize(rows, length, q);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : q[0 : rows * length])
  for (int i = 0; i < rows; i++) {
    double square = 0, with_last = 0;
    // cpu gpu: #pragma omp parallel for reduction(+ : square, with_last)
    // simd: #pragma omp simd reduction(+ : square, with_last)
    for (int j = 0; j < length; j++) {
      square += q[i * length + j] * q[i * length + j];
      with_last += q[i * length + j] * q[(rows - 1) * length + j];
    }
    wrong += !is_close(square, 1) || !is_close(with_last, i == rows - 1);
  }
  report("log volume", log_volume);
  report("last", q[rows * length - 1]);
  check(wrong == 0, "the rows have length one and are orthogonal to the last");
  free(q);
  return 0;
}
