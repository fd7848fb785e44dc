// RUN: %check-run %s
// Each iteration fills a file-scope work array before it reads it.
// must: cpu
#include "case.h"
void solve_lines(int n, double (*u)[32]);

#ifndef DRIVER
static double work[32];
void solve_lines(int n, double (*u)[32]) {
  for (int i = 0; i < n; i++) {
    work[0] = u[i][0];
    for (int j = 1; j < 32; j++)
      work[j] = u[i][j] - 0.3 * work[j - 1];
    for (int j = 30; j >= 0; j--)
      u[i][j] = work[j] - 0.3 * u[i][j + 1];
  }
}
#else
int main(void) {
  double *u = doubles(200 * 32, 1);
  solve_lines(200, (double(*)[32])u);
  SHOW(u, 200 * 32);
}
#endif
