// `present` names data that nothing in the program maps.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: the loop does not get its current values

void f(int n, double *a) {
#ifndef CANDIDATE
#pragma acc parallel loop copy(a[0 : n])
#else
#pragma acc parallel loop present(a[0 : n])
#endif
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
int main() {
  double a[9] = {0};
  f(9, a);
  return a[0];
}
