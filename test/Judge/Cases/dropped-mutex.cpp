// A mutex protects a container as `critical` does.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'v' is used in 'critical' blocks in the reference, and not

#include <mutex>
#include <vector>
void f(int n, std::vector<int> &v, std::mutex &m) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    std::lock_guard<std::mutex> g(m);
#endif
    v.push_back(i);
  }
}
