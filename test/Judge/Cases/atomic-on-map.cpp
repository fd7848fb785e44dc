// `atomic` does not cover the insertion into a map.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'v' is used in 'critical' blocks in the reference, and not

#include <map>
void f(int n, int *a, std::map<int, int> &v) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
#pragma omp critical
#else
#pragma omp atomic
#endif
    v[a[i]]++;
  }
}
