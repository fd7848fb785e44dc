// `atomic write` does not cover the read.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: its updates race

int f(int n, int *a) {
  int s = 0;
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s)
#else
#pragma omp parallel for
#endif
  for (int i = 0; i < n; i++) {
#ifdef CANDIDATE
#pragma omp atomic write
#endif
    s = s + a[i];
  }
  return s;
}
