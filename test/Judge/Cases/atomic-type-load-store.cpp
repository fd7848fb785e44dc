// `s = s + x` on an atomic type is two steps.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: the candidate splits the block

#include <atomic>
int f(int n, int *a) {
  std::atomic<int> s{0};
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    s += a[i];
#else
    s = s + a[i];
#endif
  }
  return s;
}
