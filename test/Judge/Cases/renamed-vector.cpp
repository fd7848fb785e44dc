// A vector has another name.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

#include <vector>
#ifndef CANDIDATE
void f(int n, std::vector<double> &v) {
#else
void f(int n, std::vector<double> &values) {
#endif
#pragma omp parallel for
  for (int i = 0; i < n; i++)
#ifndef CANDIDATE
    v[i] = i;
#else
    values[i] = i;
#endif
}
