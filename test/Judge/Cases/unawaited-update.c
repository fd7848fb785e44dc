// The host reads before an asynchronous update has ended.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: without an update

double f(int n, double *a) {
  double r;
#pragma acc data copyin(a[0 : n])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#ifndef CANDIDATE
#pragma acc update self(a[0 : n])
#else
#pragma acc update self(a[0 : n]) async(1)
#endif
    r = a[0];
  }
  return r;
}
