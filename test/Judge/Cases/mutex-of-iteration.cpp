// A mutex that each iteration declares keeps nobody out.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: its updates race

#include <mutex>
int f(int n, int *a) {
  int s = 0;
#ifndef CANDIDATE
  std::mutex m;
#endif
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifdef CANDIDATE
    std::mutex m;
#endif
    std::lock_guard<std::mutex> g(m);
    s += a[i];
  }
  return s;
}
