// Work arrays that are also read by a later run, or under another name.
// RUN: %check-run %s --targets=cpu
#include "case.h"
extern double work[256];
void later_run(int n, int m, double *out, const double *a);
void other_part(int n, double *out, const double *a);
void constant_pointer(int n, double *a);

#ifndef DRIVER
static double line[64];
void later_run(int n, int m, double *restrict out, const double *restrict a) {
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < m; j++)
      line[j] = a[i] + j;
    out[i] = line[0] + line[1];
  }
}

double work[256];
void other_part(int n, double *restrict out, const double *restrict a) {
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < 8; j++)
      work[j] = a[i] + j;
    out[i] = work[0] * work[7];
  }
}

static double pair[2], *const same_pair = pair;
void constant_pointer(int n, double *a) {
  for (int i = 0; i < n; i++) { // sequential: dependence
    pair[0] = a[i];
    pair[1] = i;
    a[i] = same_pair[0] + same_pair[1];
  }
}
#else
int main(void) {
  double *a = doubles(100, 1), *out = doubles(100, 2);
  later_run(100, 4, out, a);
  later_run(100, 1, out, a);
  other_part(100, work + 128, a);
  constant_pointer(100, a);
  SHOW(out, 100), SHOW(work, 256), SHOW(a, 100);
}
#endif
