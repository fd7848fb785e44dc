// Teams do not wait for each other between two loops.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: before 'a' is used again

void f(int n, double *a, double *b) {
#pragma omp target data map(a[0 : n], b[0 : n])
  {
#pragma omp target teams
    {
#pragma omp distribute parallel for
      for (int i = 0; i < n; i++)
        a[i] *= 2;
#ifndef CANDIDATE
    }
#pragma omp target teams
    {
#endif
#pragma omp distribute parallel for
      for (int i = 0; i < n; i++)
        b[i] = a[n - 1 - i];
    }
  }
}
