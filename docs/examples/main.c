#include <stdio.h>

void matmul(int m, int n, int p, const double *a, const double *b, double *c);

enum { N = 600 };
static double a[N * N], c[N * N];

int main(void) {
  a[0] = 1;
  for (int i = 1; i < N * N; i++)
    a[i] = 1 / (a[i - 1] + i % 7);
  matmul(N, N, N, a, a, c);
  double trace = 0;
  for (int i = 0; i < N; i++)
    trace += c[i * N + i];
  printf("%.17g\n", trace);
}
