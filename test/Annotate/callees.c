// Callees get their device declarations, and an inspection leaves a time loop.
// RUN: apb annotate --target=gpu --all --function=device %s | FileCheck %s --check-prefix=GPU
// RUN: apb annotate --target=acc --all --function=device %s | FileCheck %s --check-prefix=ACC
// RUN: apb annotate --function=steady,shifting %s | FileCheck %s

// GPU:      {{^}}#pragma omp declare target
// GPU-NEXT: static double square
// GPU-NEXT: {{^}}#pragma omp end declare target
// ACC:      {{^}}#pragma acc routine seq
// ACC-NEXT: static double square
static double square(double x) { return x * x; }

// GPU:      {{^}}#pragma omp declare target
// GPU-NEXT: static double norm
// ACC:      {{^}}#pragma acc routine seq
// ACC-NEXT: static double norm
static double norm(double x, double y) { return square(x) + square(y); }

void device(int n, double *restrict a, const double *restrict b) {
  for (int i = 0; i < n; i++)
    a[i] = norm(a[i], b[i]);
}

// CHECK-LABEL: {{^}}void steady
// CHECK:       int [[KNOWN:apb_known[0-9]+]] = 0;
// CHECK:       for (int t = 0;
// CHECK:       && ![[KNOWN]]) {
void steady(int steps, int n, const int *column, const double *x, double *y) {
  for (int t = 0; t < steps; t++)
    for (int i = 0; i < n; i++)
      y[i] = y[i] / 3 + x[column[i]];
}

// CHECK-LABEL: {{^}}void shifting
// CHECK-NOT:   {{apb_known[0-9]}}
void shifting(int steps, int n, int *column, const double *x, double *y) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n; i++)
      y[i] = y[i] / 3 + x[column[i]];
    column[t]++;
  }
}
