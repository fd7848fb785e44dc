// The loop is in a new function, with other names.
// RUN: apb snapshot %s -o %t.json
// RUN: apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: TP {{[1-9]}}, FP 0

#ifndef CANDIDATE
void f(int n, double *a) {
#else
static void k(int len, double *x) {
#endif
#pragma omp parallel for
#ifndef CANDIDATE
  for (int i = 0; i < n; i++)
    a[i] *= 2;
#else
  for (int i = 0; i < len; i++)
    x[i] *= 2;
}
void f(int n, double *a) {
  k(n, a);
#endif
}
