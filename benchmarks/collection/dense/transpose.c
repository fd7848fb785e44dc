// Transposes a square matrix into another, tile by tile, and back again in
// place.

#include "bench.h"

#define TILE 8
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static void transpose_tiles(size_t n, const float *in, float *out) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(to : in[0 : n * n]) map(from : out[0 : n * n])
  for (size_t top = 0; top < n; top += TILE)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (size_t left = 0; left < n; left += TILE)
      // cpu gpu: #pragma omp parallel for
      // simd: #pragma omp simd
      for (size_t i = top; i < MIN(top + TILE, n); i++)
        // cpu gpu: #pragma omp parallel for
        // simd: #pragma omp simd
        for (size_t j = left; j < MIN(left + TILE, n); j++)
          out[j * n + i] = in[i * n + j];
}

// The first and last elements are on the diagonal, and are not touched.
static void transpose_in_place(size_t n, float *a) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : a[1 : n * n - 2])
  for (size_t i = 1; i < n; i++)
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (size_t j = 0; j < i; j++) {
      float kept = a[i * n + j];
      a[i * n + j] = a[j * n + i];
      a[j * n + i] = kept;
    }
}

int main(int argc, char **argv) {
  size_t n = input_size(argc, argv, 35, 1201);
  int rounds = input_size(argc, argv, 1, 100);
  float *a = allocate(n * n, sizeof *a);
  float *b = allocate(n * n, sizeof *b);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : a[0 : n * n])
  for (size_t k = 0; k < n * n; k++)
    a[k] = (float)k;

  // all: sequential: each round transposes the matrix of the round before
  for (int round = 0; round < rounds; round++) {
    transpose_tiles(n, a, b);
    transpose_in_place(n, b);
    transpose_tiles(n, b, a);
    transpose_in_place(n, a);
  }
  transpose_tiles(n, a, b);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     reduction(+ : wrong) map(to : b[0 : n * n])
  for (size_t i = 0; i < n; i++)
    // cpu: #pragma omp parallel for reduction(+ : wrong)
    // simd: #pragma omp simd reduction(+ : wrong)
    for (size_t j = 0; j < n; j++)
      wrong += b[i * n + j] != (float)(j * n + i);
  report("second", b[1]);
  check(wrong == 0, "an odd number of transpositions is one");
  free(a);
  free(b);
  return 0;
}
