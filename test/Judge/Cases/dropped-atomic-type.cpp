// An atomic type protects updates as `atomic` does.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'c' is used in 'atomic' blocks in the reference, and not

#include <atomic>
int f(int n, int *a) {
#ifndef CANDIDATE
  std::atomic<int> c{0};
#else
  int c = 0;
#endif
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (a[i])
      c++;
  return c;
}
