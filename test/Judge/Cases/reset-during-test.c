// One thread resets the sum while others still test it.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 's'

void f(int n, double *a) {
  double s = 1;
#ifdef CANDIDATE
#pragma omp parallel
#endif
  while (s > 0.1) {
#ifdef CANDIDATE
#pragma omp single
#endif
    s = 0;
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s)
#else
#pragma omp for reduction(+ : s)
#endif
    for (int i = 0; i < n; i++) {
      a[i] /= 2;
      s += a[i];
    }
  }
}
