// The pointer is mapped, and not what it points at.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: the candidate maps the pointer 'c'

#include <stdlib.h>
int main() {
  int n = 100;
  double *c = calloc(n, 8);
#ifndef CANDIDATE
#pragma omp target teams distribute parallel for map(tofrom : c[0 : n])
#else
#pragma omp target teams distribute parallel for map(tofrom : c)
#endif
  for (int i = 0; i < n; i++)
    c[i] += 1;
  return c[3];
}
