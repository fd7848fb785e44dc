// A declared reduction has its name, and another meaning.
// RUN: apb snapshot %s -o %t.json
// RUN: %status 1 apb compare %t.json %s -- -DCANDIDATE | FileCheck %s
// CHECK: is a reduction by 'omp_out = omp_in.v > omp_out.v

typedef struct {
  double v;
  int i;
} P;
#pragma omp declare reduction(mx:P : omp_out =                                 \
#ifndef CANDIDATE
                                  omp_in.v > omp_out.v ? omp_in : omp_out)     \
#else
                                  omp_in.v < omp_out.v ? omp_in : omp_out)     \
#endif
    initializer(omp_priv = omp_orig)
P f(int n, double *a) {
  P m = {0, 0};
#pragma omp parallel for reduction(mx : m)
  for (int i = 0; i < n; i++)
    if (a[i] > m.v) {
      m.v = a[i];
      m.i = i;
    }
  return m;
}
