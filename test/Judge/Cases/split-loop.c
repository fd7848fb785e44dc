// Each of two reductions has a loop of its own.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

double f(int n, double *a) {
  double s = 0, m = 0;
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s) reduction(max : m)
  for (int i = 0; i < n; i++) {
#else
#pragma omp parallel for reduction(+ : s)
  for (int i = 0; i < n; i++)
#endif
    s += a[i];
#ifdef CANDIDATE
#pragma omp parallel for reduction(max : m)
  for (int i = 0; i < n; i++)
#endif
    if (a[i] > m)
      m = a[i];
#ifndef CANDIDATE
  }
#endif
  return s + m;
}
