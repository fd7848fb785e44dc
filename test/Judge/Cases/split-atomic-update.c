// An atomic read and an atomic write are no atomic update.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: its updates race

double f(int n, double *a) {
  double s = 0;
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s)
#else
#pragma omp parallel for
#endif
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    s += a[i];
#else
    double t;
#pragma omp atomic read
    t = s;
#pragma omp atomic write
    s = t + a[i];
#endif
  }
  return s;
}
