// The threads join their vectors without `critical`.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'o'

#include <vector>
void f(int n, int *a, std::vector<int> &o) {
#pragma omp parallel
  {
    std::vector<int> l;
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      if (a[i])
        l.push_back(i);
#ifndef CANDIDATE
#pragma omp critical
#endif
    o.insert(o.end(), l.begin(), l.end());
  }
}
