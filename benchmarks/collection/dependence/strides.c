// An integer wavelet transform by lifting, in place, and its inverse. Each loop
// writes the odd multiples of a stride and reads the even ones, or the reverse.
// The inverse's loops fall.

#include "bench.h"

// The length n is a power of two, plus one.
static void transform(int n, int *x) {
  // all: sequential: each level transforms the averages of the level before
  for (int s = 1; s < n - 1; s *= 2) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 0; i < (n - 1) / (2 * s); i++)
      x[(2 * i + 1) * s] -= (x[2 * i * s] + x[(2 * i + 2) * s]) / 2;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = 2 * s; i < n - 1; i += 2 * s)
      x[i] += (x[i - s] + x[i + s]) / 4;
  }
}

static void invert(int n, int *x) {
  // all: sequential: each level refines the averages of the level before
  for (int s = (n - 1) / 2; s >= 1; s /= 2) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = n - 1 - 2 * s; i > 0; i -= 2 * s)
      x[i] -= (x[i - s] + x[i + s]) / 4;
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    for (int i = n - 1 - s; i >= s; i -= 2 * s)
      x[i] += (x[i - s] + x[i + s]) / 2;
  }
}

static int sample(int i) { return (int)(scramble(i) % 1000); }

int main(int argc, char **argv) {
  int n = (1 << input_size(argc, argv, 7, 17)) + 1;
  int rounds = input_size(argc, argv, 2, 800);
  int *x = allocate(n, sizeof *x);

  // gpu: #pragma omp target enter data map(alloc : x[0 : n])
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    x[i] = sample(i);

  transform(n, x);
  // all: sequential: each round inverts the result of the round before
  for (int round = 0; round < rounds; round++) {
    invert(n, x);
    transform(n, x);
  }
  // gpu: #pragma omp target update from(x[n / 2 : 2])
  report("coarsest", x[n / 2]);
  report("finest", x[n / 2 + 1]);
  invert(n, x);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  for (int i = 0; i < n; i++)
    wrong += x[i] != sample(i);
  // gpu: #pragma omp target exit data map(release : x[0 : n])
  check(wrong == 0, "the inverse restores the samples");
  free(x);
  return 0;
}
