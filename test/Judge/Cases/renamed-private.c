// A new name does not hide a wrong role.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'scale' is firstprivate in the reference and private

void f(int n, double *a, double *b) {
#ifndef CANDIDATE
  double c = 2;
#pragma omp parallel for firstprivate(c)
#else
  double scale = 2;
#pragma omp parallel for private(scale)
#endif
  for (int i = 0; i < n; i++)
#ifndef CANDIDATE
    b[i] = c * a[i];
#else
    b[i] = scale * a[i];
#endif
}
