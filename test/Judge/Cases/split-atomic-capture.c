// A read and an update are no atomic capture.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: the candidate splits the block

int f(int n, int *a, int *o) {
  int c = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (a[i]) {
      int k;
#ifndef CANDIDATE
#pragma omp atomic capture
      k = c++;
#else
#pragma omp atomic read
      k = c;
#pragma omp atomic
      c++;
#endif
      o[k] = i;
    }
  return c;
}
