// A declared reduction has its name, and another meaning.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: is a reduction by 'omp_out = omp_in > omp_out

#ifndef CANDIDATE
#define BEATS >
#else
#define BEATS <
#endif
#pragma omp declare reduction(best:double : omp_out =                          \
                                  omp_in BEATS omp_out ? omp_in : omp_out)

double f(int n, double *a) {
  double m = 0;
#pragma omp parallel for reduction(best : m)
  for (int i = 0; i < n; i++)
    if (a[i] > m)
      m = a[i];
  return m;
}
