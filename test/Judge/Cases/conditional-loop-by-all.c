// A test that is the same for all threads does not pick one of them.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: every thread of the team runs this loop

void f(int n, double *a, int c) {
#ifdef CANDIDATE
#pragma omp parallel
#endif
  {
#ifndef CANDIDATE
#pragma omp parallel for
#else
#pragma omp for
#endif
    for (int i = 0; i < n; i++)
      a[i] = 1;
    if (c)
      for (int j = 0; j < n; j++)
        a[j] *= 3;
  }
}
