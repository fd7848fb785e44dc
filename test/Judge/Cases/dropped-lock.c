// An OpenMP lock protects updates as `critical` does.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'h' is updated by '+' in 'critical' blocks in the reference and shared

#include <omp.h>
void f(int n, int *a, int *h, omp_lock_t *l) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    omp_set_lock(l);
#endif
    h[a[i]]++;
#ifndef CANDIDATE
    omp_unset_lock(l);
#endif
  }
}
