// A lagged Fibonacci generator, and eight interleaved running sums of its
// output. The dependences have fixed distances, which bound the vector length.

#include "bench.h"

enum { SHORT_LAG = 5, LONG_LAG = 17, STREAMS = 8 };

static void generate(int n, unsigned *x) {
  // cpu gpu: sequential: x[i] needs x[i - 5]
  // simd: #pragma omp simd safelen(5)
  for (int i = LONG_LAG; i < n; i++)
    x[i] = x[i - SHORT_LAG] + x[i - LONG_LAG];
}

static void accumulate(int n, const unsigned *x, unsigned *sums) {
  // cpu gpu: sequential: sums[i] needs sums[i - 8]
  // simd: #pragma omp simd safelen(8)
  for (int i = STREAMS; i < n; i++)
    sums[i] = sums[i - STREAMS] + x[i];
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 211, 100003);
  int blocks = input_size(argc, argv, 3, 4000);
  unsigned *x = allocate(n, sizeof *x);
  unsigned *sums = allocate(n, sizeof *sums);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : sums[n - LONG_LAG : LONG_LAG])
  for (int i = n - LONG_LAG; i < n; i++)
    sums[i] = scramble(i);

  // all: sequential: each block is seeded with the last sums of the one before
  for (int block = 0; block < blocks; block++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : sums[n - LONG_LAG : LONG_LAG])
    // gpu:     map(from : x[0 : LONG_LAG])
    for (int i = 0; i < LONG_LAG; i++)
      x[i] = sums[n - LONG_LAG + i];
    generate(n, x);
    accumulate(n, x, sums);
  }

  // Squaring the recurrence's polynomial gives one with twice the lags.
  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : x[0 : n - 2 * SHORT_LAG],
  // gpu:         sums[2 * LONG_LAG - STREAMS : n - 2 * LONG_LAG + STREAMS])
  for (int i = 2 * LONG_LAG; i < n; i++)
    wrong += sums[i] - sums[i - STREAMS] !=
             x[i - 2 * SHORT_LAG] + 2 * x[i - SHORT_LAG - LONG_LAG] +
                 x[i - 2 * LONG_LAG];
  report("last", x[n - 1]);
  report("sum", sums[n - 1]);
  check(wrong == 0, "the sums' differences obey the squared recurrence");
  free(x);
  free(sums);
  return 0;
}
