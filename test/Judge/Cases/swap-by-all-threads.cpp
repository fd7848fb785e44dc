// Every thread swaps the shared pointers.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'b'

#include <utility>
void f(int n, double *a, double *b) {
#ifdef CANDIDATE
#pragma omp parallel
#endif
  for (int t = 0; t < 9; t++) {
#ifndef CANDIDATE
#pragma omp parallel for
#else
#pragma omp for
#endif
    for (int i = 0; i < n; i++)
      b[i] = a[i + 1];
    std::swap(a, b);
  }
}
