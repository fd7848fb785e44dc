// Builds ramps in one buffer with three loops that look alike. The pointers of
// the first never overlap, those of the second sometimes, and those of the
// third always.

#include "bench.h"

static void add_apart(int n, double *restrict out, const double *restrict in) {
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for map(to : in[0 : n])
  // gpu:     map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

// Both pointers point into the same array.
static void add_anywhere(int n, double *out, const double *in) {
  // cpu: #pragma omp parallel for if (out + n <= in || in + n <= out)
  // simd: #pragma omp simd if (out + n <= in || in + n <= out)
  // gpu: #pragma omp target parallel for if (out + n <= in || in + n <= out)
  // gpu:     map(to : in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

static void add_shifted(int n, double *out, const double *in) {
  // all: sequential: the only caller passes out = in + 1
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 20011);
  int rounds = input_size(argc, argv, 3, 60000);
  double *low = allocate(2 * n, sizeof *low);
  double *high = low + n;

  // Overlapping, each call makes a ramp out of its first element.
  add_anywhere(n - 1, low + 1, low);
  high[0] = low[n - 1];
  add_shifted(n - 1, high + 1, high);
  check(high[n - 1] == 2 * (n - 1), "the second ramp continues the first");

  // all: sequential: each round raises the ramp of the round before
  for (int round = 0; round < rounds; round++) {
    add_apart(n, high, low);
    add_anywhere(n, low, high);
  }

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : low[0 : n])
  for (int i = 0; i < n; i++)
    wrong += low[i] != i + 2 * rounds;
  report("low", low[n - 1]);
  report("high", high[n - 1]);
  check(wrong == 0, "the ramp rises by two in each round");
  free(low);
  return 0;
}
