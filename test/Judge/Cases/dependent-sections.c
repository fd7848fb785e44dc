// Two sections run loops that depend on each other.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 'a'

void f(int n, double *a, double *b) {
#ifdef CANDIDATE
#pragma omp parallel sections
#endif
  {
#ifdef CANDIDATE
#pragma omp section
#endif
    for (int i = 0; i < n; i++)
      a[i] = i;
#ifdef CANDIDATE
#pragma omp section
#endif
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}
