// The loops within a small tile get no test of their size, which would never
// pass. Those within a large one do.
// RUN: apb explain %s | grep remark: | FileCheck %s

#define MIN(a, b) ((a) < (b) ? (a) : (b))

void small(int n, int top, int left, const float *in, float *out) {
  // CHECK: tiles.c:[[@LINE+1]]:3: {{.*}}stays sequential
  for (int i = top; i < MIN(top + 8, n); i++)
    for (int j = left; j < MIN(left + 8, n); j++)
      out[j * n + i] = in[i * n + j];
}

void large(int n, int top, int left, const float *in, float *out) {
  // CHECK: tiles.c:[[@LINE+1]]:3: {{.*}}is parallel
  for (int i = top; i < MIN(top + 512, n); i++)
    for (int j = left; j < MIN(left + 512, n); j++)
      out[j * n + i] = in[i * n + j];
}

// Threads that write neighbouring columns take wide bands of them.
// RUN: apb annotate --function=mirror %s | FileCheck --check-prefix=BANDS %s
// BANDS: {{^ *}}#pragma omp parallel for schedule(monotonic: dynamic, 64)
void mirror(int n, float *a) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < i; j++)
      a[j * n + i] = a[i * n + j];
}
