// The sum is no longer reset in each iteration.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: an iteration may see the value that another has left

void f(int n, double *a, double *y) {
#ifndef CANDIDATE
#pragma omp parallel for
#else
  double s = 0;
#pragma omp parallel for firstprivate(s)
#endif
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    double s = 0;
#endif
    for (int j = 0; j < n; j++)
      s += a[j];
    y[i] = s;
  }
}
