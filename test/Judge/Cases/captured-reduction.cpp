// A lambda from outside updates the original, not the thread's copy.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: 's' is a '+' reduction in the reference and shared

double f(int n, double *a) {
  double s = 0;
#ifdef CANDIDATE
  auto g = [&](int i) { s += a[i]; };
#endif
#pragma omp parallel for reduction(+ : s)
  for (int i = 0; i < n; i++)
#ifndef CANDIDATE
    s += a[i];
#else
    g(i);
#endif
  return s;
}
