// The loops of `acc kernels` have maps without a directive of their own.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: mapped 'to' in the candidate and 'tofrom' in the reference

void f(int n, double *a) {
#ifndef CANDIDATE
#pragma acc kernels copy(a[0 : n])
#else
#pragma acc kernels copyin(a[0 : n])
#endif
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
