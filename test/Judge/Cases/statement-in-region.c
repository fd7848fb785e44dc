// Joining two regions makes every thread run the statement between them.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'cnt'

void f(int n, double *a, double *b, int *cnt) {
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
      a[i] = b[i] * 2;
    *cnt += n;
#ifndef CANDIDATE
#pragma omp parallel for
#else
#pragma omp for
#endif
    for (int i = 0; i < n; i++)
      b[i] = a[i] + 1;
  }
}
