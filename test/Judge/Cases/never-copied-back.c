// The program has `enter data` and no `exit data`.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: what the loop writes does not reach later code

void f(int n, double *a) {
#ifndef CANDIDATE
#pragma omp target teams distribute parallel for map(tofrom : a[0 : n])
#else
#pragma omp target enter data map(to : a[0 : n])
#pragma omp target teams distribute parallel for
#endif
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
int main() {
  double a[9] = {1};
  f(9, a);
  return a[0];
}
