// Interleaves two channels, splits them again backwards, and packs the even
// values. A second counter is linear only if every iteration advances it alike.

#include "bench.h"

// Returns the number of elements written.
static int interleave(int n, const int *left, const int *right, int *both) {
  int k = 0;
  // cpu: #pragma omp parallel for linear(k : 2)
  // simd: #pragma omp simd linear(k : 2)
  // gpu: #pragma omp target map(to : left[0 : n], right[0 : n])
  // gpu:     map(from : both[0 : 2 * n]) map(tofrom : k)
  // gpu: #pragma omp parallel for linear(k : 2)
  for (int i = 0; i < n; i++) {
    both[k++] = left[i];
    both[k++] = right[i];
  }
  return k;
}

static void split_backwards(int n, const int *both, int *left, int *right) {
  int k = n;
  // cpu: #pragma omp parallel for linear(k : -1)
  // simd: #pragma omp simd linear(k : -1)
  // gpu: #pragma omp target parallel for linear(k : -1)
  // gpu:     map(to : both[0 : 2 * n]) map(from : left[0 : n], right[0 : n])
  for (int i = 0; i < n; i++) {
    k--;
    left[k] = both[2 * i];
    right[k] = both[2 * i + 1];
  }
}

static int pack_even(int n, const int *values, int *packed) {
  int k = 0;
  // all: sequential: k advances only in some iterations
  for (int i = 0; i < n; i++)
    if (values[i] % 2 == 0)
      packed[k++] = values[i];
  return k;
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 101, 100003);
  int rounds = input_size(argc, argv, 3, 10001); // Odd.
  int *left = allocate(n, sizeof *left);
  int *right = allocate(n, sizeof *right);
  int *both = allocate(2 * n, sizeof *both);

  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for
  // gpu:     map(from : left[0 : n], right[0 : n])
  for (int i = 0; i < n; i++) {
    left[i] = i;
    right[i] = 3 * i;
  }

  // all: sequential: each round reverses the channels of the round before
  for (int round = 0; round < rounds; round++) {
    check(interleave(n, left, right, both) == 2 * n, "all is written");
    split_backwards(n, both, left, right);
  }
  int even = pack_even(n, left, both);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : left[0 : n], right[0 : n])
  for (int i = 0; i < n; i++)
    wrong += left[i] != n - 1 - i || right[i] != 3 * left[i];
  report("even", even);
  report("second", both[1]);
  check(wrong == 0 && even == (n + 1) / 2, "the channels are reversed");
  free(left);
  free(right);
  free(both);
  return 0;
}
