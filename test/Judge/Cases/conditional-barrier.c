// The barrier after `nowait` may be skipped.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a, double *b, int c) {
#pragma omp parallel
  {
#ifndef CANDIDATE
#pragma omp for
#else
#pragma omp for nowait
#endif
    for (int i = 0; i < n; i++)
      a[i] = i;
    if (c) {
#pragma omp barrier
    }
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = a[n - i];
  }
}
