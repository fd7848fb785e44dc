// An update overwrites the device's results with the host's old values.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: what the loop writes does not reach later code

void f(int n, double *a, double *b) {
#pragma omp target data map(tofrom : a[0 : n], b[0 : n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#ifdef CANDIDATE
#pragma omp target update to(a[0 : n])
#endif
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      b[i] += a[i];
  }
}
