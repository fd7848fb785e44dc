// A new name does not hide a missing map.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'x[0:n]' is mapped in the reference and not

#ifndef CANDIDATE
void f(int n, double *a) {
#pragma omp target teams distribute parallel for map(a[0 : n])
#else
void f(int n, double *x) {
#pragma omp target teams distribute parallel for
#endif
  for (int i = 0; i < n; i++)
#ifndef CANDIDATE
    a[i] *= 2;
#else
    x[i] *= 2;
#endif
}
