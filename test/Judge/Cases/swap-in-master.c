// The next step starts while the master still swaps the pointers.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'b'

void f(int n, double *a, double *b) {
#pragma omp parallel
  for (int t = 0; t < 9; t++) {
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = a[i + 1];
#ifndef CANDIDATE
#pragma omp single
#else
#pragma omp master
#endif
    {
      double *x = a;
      a = b;
      b = x;
    }
  }
}
