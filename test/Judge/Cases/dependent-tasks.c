// Two tasks lose the dependence between their loops.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'a'

void f(int n, double *a, double *b) {
#pragma omp parallel
#pragma omp single
  {
#ifndef CANDIDATE
#pragma omp task depend(out : a[0])
#else
#pragma omp task
#endif
    for (int i = 0; i < n; i++)
      a[i] = i;
#ifndef CANDIDATE
#pragma omp task depend(in : a[0])
#else
#pragma omp task
#endif
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}
