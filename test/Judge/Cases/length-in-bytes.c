// A section's length counts bytes.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: reaches past the end of the array

void f(double *b) {
  double a[100];
  int n = 100;
#ifndef CANDIDATE
#pragma omp target teams distribute parallel for map(from : a[0 : n])
#else
#pragma omp target teams distribute parallel for map(                          \
        from : a[0 : n * sizeof(double)])
#endif
  for (int i = 0; i < n; i++)
    a[i] = i;
  for (int i = 0; i < n; i++)
    b[i] = a[i];
}
