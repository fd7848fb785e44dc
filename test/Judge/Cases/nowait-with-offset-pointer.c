// After `nowait`, a loop reads the results through another pointer.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'p' is used again

void f(int n, double *a, double *b) {
  double *p = a + 1;
#pragma omp parallel
  {
#ifndef CANDIDATE
#pragma omp for
#else
#pragma omp for nowait
#endif
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = p[i];
  }
}
