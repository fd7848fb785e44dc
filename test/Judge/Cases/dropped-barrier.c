// Nothing waits for the one thread that sets a value.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'm'

void f(int n, double *a, double *b) {
  double m;
#pragma omp parallel
  {
#pragma omp master
    m = b[0];
#ifndef CANDIDATE
#pragma omp barrier
#endif
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] *= m;
  }
}
