// The variable for the thread's number is no longer private.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'id'

#include <omp.h>
void f(int n, double *a, double *w) {
  int id;
#ifndef CANDIDATE
#pragma omp parallel private(id)
#else
#pragma omp parallel
#endif
  {
    id = omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < n; i++)
      w[id] += a[i];
  }
}
