// Every thread makes a call that writes shared memory.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'a'

void bc(double *a) {
  a[0] += 1;
}
void f(int n, double *a) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#ifndef CANDIDATE
#pragma omp single
#endif
    bc(a);
  }
}
