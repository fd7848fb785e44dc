// A helper function puts the data on the device, without its values.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: mapped 'alloc' in the candidate and 'to' in the reference

void up(int n, double *a) {
#ifndef CANDIDATE
#pragma omp target enter data map(to : a[0 : n])
#else
#pragma omp target enter data map(alloc : a[0 : n])
#endif
}
void down(int n, double *a) {
#pragma omp target exit data map(from : a[0 : n])
}
void f(int n, double *a) {
  up(n, a);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] *= 2;
  down(n, a);
}
