// The threads join their maxima without `critical`.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: writes the shared 's'

double f(int n, double *a) {
  double s = 0;
  int k = 0;
#pragma omp parallel
  {
    double l = 0;
    int lk = 0;
#pragma omp for
    for (int i = 0; i < n; i++)
      if (a[i] > l) {
        l = a[i];
        lk = i;
      }
#ifndef CANDIDATE
#pragma omp critical
#endif
    if (l > s) {
      s = l;
      k = lk;
    }
  }
  return s + k;
}
