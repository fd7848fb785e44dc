// A method reads the data without the update.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: what the loop writes does not reach later code

struct V {
  double *a;
  int n;
  V(double *p, int k) : a(p), n(k) {
#pragma acc enter data copyin(this[0 : 1], a[0 : n])
  }
  void scale() {
#pragma acc parallel loop present(a[0 : n])
    for (int i = 0; i < n; i++)
      a[i] *= 2;
  }
  double first() {
#ifndef CANDIDATE
#pragma acc update self(a[0 : n])
#endif
    return a[0];
  }
};
double f(double *p) {
  V v(p, 9);
  v.scale();
  return v.first();
}
