// The pointers to the rows are mapped, and not the rows.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: holds the pointers to the rows

void f(int n, double **a) {
#ifndef CANDIDATE
#pragma acc parallel loop copy(a[0 : n][0 : n])
#else
#pragma acc parallel loop copy(a[0 : n])
#endif
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] *= 2;
}
