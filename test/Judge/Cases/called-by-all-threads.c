// Each thread of the caller's team runs a whole `parallel for`.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: every thread of the team runs this loop

void k(int n, double *a) {
#ifndef CANDIDATE
#pragma omp for
#else
#pragma omp parallel for
#endif
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
void f(int n, double *a) {
#pragma omp parallel
  k(n, a);
}
