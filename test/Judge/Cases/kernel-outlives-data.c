// A data region ends while its kernel still runs.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a) {
#pragma acc data copy(a[0 : n])
  {
#ifndef CANDIDATE
#pragma acc parallel loop
#else
#pragma acc parallel loop async(1)
#endif
    for (int i = 0; i < n; i++)
      a[i] *= 2;
  }
#ifdef CANDIDATE
#pragma acc wait
#endif
}
