// New names do not hide that one of two reductions is missing.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 'sq' is a '+' reduction in the reference and firstprivate

double f(int n, double *a) {
#ifndef CANDIDATE
  double s = 0, q = 0;
#pragma omp parallel for reduction(+ : s, q)
#else
  double sum = 0, sq = 0;
#pragma omp parallel for reduction(+ : sum) firstprivate(sq)
#endif
  for (int i = 0; i < n; i++) {
#ifndef CANDIDATE
    s += a[i];
    q += a[i] * a[i];
#else
    sum += a[i];
    sq += a[i] * a[i];
#endif
  }
#ifndef CANDIDATE
  return s / q;
#else
  return sum / sq;
#endif
}
