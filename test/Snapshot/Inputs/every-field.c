// A source whose snapshot has every field of the format.
void f(int n, double A[][8], double *x, double scale) {
  int i, j = 0;
  double t, s = 0;
#pragma omp parallel for schedule(dynamic, 8) private(t) firstprivate(scale)   \
    lastprivate(i) linear(j : 2) reduction(+ : s) if (n > 100)
  for (i = 0; i < n; i++) {
    t = x[j] * scale;
    s += t;
    j += 2;
  }
  while (n > 8) {
#pragma acc parallel loop collapse(2) copyout(A[1 : n][0 : ]) copyin(s)
    for (int r = 1; r <= n; r++)
      for (int c = 0; c < 8; c++)
        A[r][c] = s;
    n /= 2;
  }
}
