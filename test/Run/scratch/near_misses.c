// Arrays that look like work arrays, and carry values between iterations.
// RUN: %check-run %s --targets=cpu
#include "case.h"
extern double work[16];
void all(int n, int m, const int *length, double (*a)[16]);

#ifndef DRIVER
double work[16];
static double second(void) { return work[1]; }
void all(int n, int m, const int *length, double (*a)[16]) {
  for (int i = 0; i < n; i++) // sequential: dependence
    for (int j = 0; j < 15; j++) {
      work[j] = a[i][j];
      a[i][j] += work[j + 1];
    }
  for (int i = 0; i < n; i++) { // sequential: dependence
    for (int j = 0; j < 16; j++)
      if (a[i][j] > 0)
        work[j] = a[i][j];
    for (int j = 0; j < 16; j++)
      a[i][j] -= work[15 - j];
  }
  for (int i = 0; i < n; i++) { // sequential: dependence
    for (int j = 0; j < length[i]; j++)
      work[j] = a[i][j];
    for (int j = 0; j < m; j++)
      a[i][j] = work[m - 1 - j];
  }
  for (int i = 0; i < n; i++) { // sequential: dependence
    for (int j = 0; j < 16; j++) {
      if (a[i][j] > 30)
        break;
      work[j] = a[i][j];
    }
    a[i][0] = work[9];
  }
  for (int i = 0; i < n; i++) { // sequential: shared-scratch
    for (int j = 0; j < length[i]; j++)
      work[j] = a[i][j];
    for (int j = 0; j < length[i]; j++)
      a[i][j] = -work[j];
  }
  for (int i = 0; i < n; i++) { // sequential: shared-scratch
    for (int j = 0; j < 16; j++)
      work[j] = a[i][j] * 2;
    a[i][0] = second();
  }
}
#else
int main(void) {
  double *a = doubles(1600, 1);
  all(100, 12, ints(100, 2, 17), (double(*)[16])a);
  SHOW(a, 1600), SHOW(work, 16);
}
#endif
