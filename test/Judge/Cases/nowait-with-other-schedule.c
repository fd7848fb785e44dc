// `nowait` is safe here only while both schedules are static.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a, double *b) {
#pragma omp parallel
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; i++)
      a[i] *= 2;
#ifndef CANDIDATE
#pragma omp for schedule(static)
#else
#pragma omp for schedule(dynamic)
#endif
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}
