// Two static loops give each thread the same elements, and need no barrier.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

void f(int n, double *a, double *b) {
#pragma omp parallel
  {
#ifndef CANDIDATE
#pragma omp for schedule(static)
#else
#pragma omp for schedule(static) nowait
#endif
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#pragma omp for schedule(static)
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}
