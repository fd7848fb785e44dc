// A buffer of each thread is allocated once, for all of them.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 't' points to memory of each thread in the reference

#include <stdlib.h>
void f(int n, double *a, double *b) {
#ifdef CANDIDATE
  double *t = malloc(64);
#endif
#pragma omp parallel
  {
#ifndef CANDIDATE
    double *t = malloc(64);
#endif
#pragma omp for
    for (int i = 0; i < n; i++) {
      t[0] = a[i];
      t[1] = a[i] * 2;
      b[i] = t[0] * t[1];
    }
  }
}
