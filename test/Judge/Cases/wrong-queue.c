// The `wait` is for another queue.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a, double *b) {
#pragma acc data copy(a[0 : n], b[0 : n])
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#ifndef CANDIDATE
#pragma acc wait(1)
#else
#pragma acc wait(2)
#endif
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}
