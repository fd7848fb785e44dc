// An iteration's array becomes one buffer for all.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 't' points to memory of each thread in the reference

#include <stdlib.h>
void f(int n, double *a) {
#ifdef CANDIDATE
  double *t = malloc(16);
#endif
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    double t[2];
#endif
    t[0] = a[i];
    a[i] = t[0] * t[0];
  }
}
