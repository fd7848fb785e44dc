// A top-down merge sort, with one scratch array as long as the keys.

#include "bench.h"

// Merges the sorted runs [lo, mid) and [mid, hi).
static void merge(int *keys, int *scratch, int lo, int mid, int hi) {
  int i = lo, j = mid, k = lo;
  // cpu: sequential: each comparison decides which run moves on
  while (i < mid && j < hi) {
    if (keys[i] <= keys[j])
      scratch[k++] = keys[i++];
    else
      scratch[k++] = keys[j++];
  }
  // cpu: sequential: OpenMP cannot divide a while loop
  while (i < mid)
    scratch[k++] = keys[i++];
  // cpu: sequential: OpenMP cannot divide a while loop
  while (j < hi)
    scratch[k++] = keys[j++];
  // cpu: #pragma omp parallel for
  for (int m = lo; m < hi; m++)
    keys[m] = scratch[m];
}

static void sort(int *keys, int *scratch, int lo, int hi) {
  // tasks: cut-off: hi - lo < 2048
  if (hi - lo < 2)
    return;
  int mid = lo + (hi - lo) / 2;
  // tasks: #pragma omp task
  sort(keys, scratch, lo, mid);
  // tasks: #pragma omp task
  sort(keys, scratch, mid, hi);
  // tasks: #pragma omp taskwait
  merge(keys, scratch, lo, mid, hi);
}

int main(int argc, char **argv) {
  int n = input_size(argc, argv, 5001, 10000001);
  int *keys = allocate(n, sizeof *keys);
  int *scratch = allocate(n, sizeof *scratch);
  unsigned before = 0;
  // cpu: #pragma omp parallel for reduction(+ : before)
  for (int i = 0; i < n; i++) {
    keys[i] = (int)(scramble(i) >> 1);
    before += scramble(keys[i]);
  }

  // tasks: #pragma omp parallel
  // tasks: #pragma omp single
  sort(keys, scratch, 0, n);

  unsigned after = 0;
  int descents = 0;
  // cpu: #pragma omp parallel for reduction(+ : after, descents)
  for (int i = 0; i < n; i++) {
    after += scramble(keys[i]);
    descents += i > 0 && keys[i - 1] > keys[i];
  }
  report("median", keys[n / 2]);
  check(descents == 0, "the keys are in order");
  check(after == before, "the keys are the same ones");
  free(keys);
  free(scratch);
  return 0;
}
