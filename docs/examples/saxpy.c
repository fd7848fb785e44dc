void saxpy(int n, double alpha, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = alpha * x[i] + y[i];
}
