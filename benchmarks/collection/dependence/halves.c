// Reverses an array and exchanges its halves, in place, and then folds it.
// Loops over one half never meet the other half; the loop over the whole does.

#include "bench.h"

static void reverse(size_t n, long *a) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : a[0 : n])
  for (size_t i = 0; i < n / 2; i++) {
    long kept = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = kept;
  }
}

static void exchange(size_t half, long *a) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(tofrom : a[0 : 2 * half])
  for (size_t i = 0; i < half; i++) {
    long kept = a[i];
    a[i] = a[half + i];
    a[half + i] = kept;
  }
}

static void fold(size_t n, long *a) {
  // all: sequential: the second half reads what the first half has written
  for (size_t i = 0; i < n; i++)
    a[i] += a[n - 1 - i];
}

int main(int argc, char **argv) {
  size_t half = input_size(argc, argv, 51, 50001), n = 2 * half;
  int rounds = input_size(argc, argv, 3, 8001); // Odd.
  long *a = allocate(n, sizeof *a);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(from : a[0 : n])
  for (size_t i = 0; i < n; i++)
    a[i] = (long)i;

  // all: sequential: each round permutes the result of the round before
  for (int round = 0; round < rounds; round++) {
    reverse(n, a);
    exchange(half, a);
  }
  fold(n, a);

  // Each half was reversed, so mirrored elements summed to n - 1.
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : a[0 : n])
  for (size_t i = 0; i < half; i++)
    wrong += a[i] != (long)(n - 1) || a[half + i] != (long)(2 * n - 2 - i);
  report("first", a[0]);
  report("last", a[n - 1]);
  check(wrong == 0, "each element has its closed form");
  free(a);
  return 0;
}
