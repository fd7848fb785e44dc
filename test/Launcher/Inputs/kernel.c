void scale(long n, double *x) {
  for (long i = 0; i < n; i++)
    x[i] = 1.5 * x[i] + 2;
}
