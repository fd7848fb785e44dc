// A local variable gathers the sum, which is added to the member afterwards.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

struct A {
  double tot;
  void f(int n, double *a) {
#ifndef CANDIDATE
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
      tot += a[i];
    }
#else
    double s = 0;
#pragma omp parallel for reduction(+ : s)
    for (int i = 0; i < n; i++)
      s += a[i];
    tot += s;
#endif
  }
};
