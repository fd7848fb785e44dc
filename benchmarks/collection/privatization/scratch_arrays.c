// The medians of many small groups, before and after each group is reversed. A
// clause can copy a scratch array, but not scratch memory behind a pointer.

#include "bench.h"

enum { GROUP = 21 };

static void sort(int *values) {
  // all: sequential: each value is inserted among those sorted before
  for (int k = 1; k < GROUP; k++) {
    int value = values[k], place = k;
    // all: sequential: it stops at the first value that is not greater
    for (; place > 0 && values[place - 1] > value; place--)
      values[place] = values[place - 1];
    values[place] = value;
  }
}

static void medians(int groups, const int *data, int *median) {
  int scratch[GROUP];
  // cpu: #pragma omp parallel for private(scratch)
  // simd: #pragma omp simd private(scratch)
  // gpu: #pragma omp target teams distribute parallel for private(scratch)
  // gpu:     map(to : data[0 : groups * GROUP]) map(from : median[0 : groups])
  for (int g = 0; g < groups; g++) {
    // cpu gpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = 0; k < GROUP; k++)
      scratch[k] = data[g * GROUP + k];
    sort(scratch);
    median[g] = scratch[GROUP / 2];
  }
}

static void reverse_groups(int groups, int *data, int *scratch) {
  // all: sequential: all iterations use the memory behind scratch
  for (int g = 0; g < groups; g++) {
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : data[g * GROUP : GROUP]) map(from : scratch[0 : GROUP])
    for (int k = 0; k < GROUP; k++)
      scratch[k] = data[g * GROUP + k];
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    // gpu: #pragma omp target teams distribute parallel for
    // gpu:     map(to : scratch[0 : GROUP]) map(from : data[g * GROUP : GROUP])
    for (int k = 0; k < GROUP; k++)
      data[g * GROUP + k] = scratch[GROUP - 1 - k];
  }
}

int main(int argc, char **argv) {
  int groups = input_size(argc, argv, 37, 1800001);
  int *data = allocate(groups * GROUP, sizeof *data);
  int *before = allocate(groups, sizeof *before);
  int *after = allocate(groups, sizeof *after);
  int *scratch = allocate(GROUP, sizeof *scratch);

  // Group g is a permutation of g, ..., g + GROUP - 1.
  // cpu: #pragma omp parallel for
  // simd: #pragma omp simd
  // gpu: #pragma omp target teams distribute parallel for collapse(2)
  // gpu:     map(from : data[0 : groups * GROUP])
  for (int g = 0; g < groups; g++)
    // cpu: #pragma omp parallel for
    // simd: #pragma omp simd
    for (int k = 0; k < GROUP; k++)
      data[g * GROUP + k] = g + (8 * k + (int)(scramble(g) % GROUP)) % GROUP;

  medians(groups, data, before);
  reverse_groups(groups, data, scratch);
  medians(groups, data, after);

  int wrong = 0;
  // cpu: #pragma omp parallel for reduction(+ : wrong)
  // simd: #pragma omp simd reduction(+ : wrong)
  // gpu: #pragma omp target teams distribute parallel for reduction(+ : wrong)
  // gpu:     map(to : before[0 : groups], after[0 : groups])
  for (int g = 0; g < groups; g++)
    wrong += before[g] != g + GROUP / 2 || after[g] != before[g];
  report("first", data[0]);
  report("median", after[groups - 1]);
  check(wrong == 0, "each median is the middle of its range");
  free(data);
  free(before);
  free(after);
  free(scratch);
  return 0;
}
