// A buffer of each iteration is allocated once, for all of them.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 't' points to memory of each thread in the reference

#include <stdlib.h>
void f(int n, double *a) {
#ifdef CANDIDATE
  double *t = malloc(n * 8);
#endif
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    double *t = malloc(n * 8);
#endif
    for (int j = 0; j < n; j++)
      t[j] = a[i * n + j];
    for (int j = 0; j < n; j++)
      a[i * n + j] = t[n - 1 - j];
#ifndef CANDIDATE
    free(t);
#endif
  }
}
