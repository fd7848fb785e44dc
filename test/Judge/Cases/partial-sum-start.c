// Each thread's partial sum starts from the total.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: is a '+' reduction in the reference and firstprivate

double f(int n, double *a, double s) {
#ifndef CANDIDATE
#pragma omp parallel for reduction(+ : s)
  for (int i = 0; i < n; i++)
    s += a[i];
#else
#pragma omp parallel
  {
    double l = s;
#pragma omp for
    for (int i = 0; i < n; i++)
      l += a[i];
#pragma omp atomic
    s += l;
  }
#endif
  return s;
}
