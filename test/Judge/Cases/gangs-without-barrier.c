// Gangs do not wait for each other between two loops.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a, double *b) {
#pragma acc data copy(a[0 : n], b[0 : n])
  {
#pragma acc parallel
    {
#pragma acc loop
      for (int i = 0; i < n; i++)
        a[i] *= 2;
#ifndef CANDIDATE
    }
#pragma acc parallel
    {
#endif
#pragma acc loop
      for (int i = 0; i < n; i++)
        b[i] = a[n - 1 - i];
    }
  }
}
