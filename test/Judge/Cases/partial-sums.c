// Each thread sums its part, under another name than the total's.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

double f(int n, double *a) {
  double s = 0;
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s)
  for (int i = 0; i < n; i++)
    s += a[i];
#else
#pragma omp parallel
  {
    double local_sum = 0;
#pragma omp for
    for (int i = 0; i < n; i++)
      local_sum += a[i];
#pragma omp critical
    s += local_sum;
  }
#endif
  return s;
}
