// Nothing waits for the `single` that sets a value.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'm'

void f(int n, double *a, double *b, double *s) {
  double m;
#pragma omp parallel
  {
#ifndef CANDIDATE
#pragma omp single
#else
#pragma omp single nowait
#endif
    m = s[0] * 2;
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] = b[i] * m;
  }
}
