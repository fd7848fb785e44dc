// A global on the device misses the host's write.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'c' is mapped 'alloc' by default in the candidate, and the host uses it

#pragma omp declare target
double c;
#pragma omp end declare target
void f(int n, double *a) {
  c = 3;
#ifndef CANDIDATE
#pragma omp target update to(c)
#endif
#pragma omp target teams distribute parallel for map(a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] *= c;
}
