// x and y might overlap, so the directive gets a
// guard. Choose the GPU target to see map clauses.
void saxpy(int n, double a, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

// Each sum needs the one before it.
void prefix_sum(int n, double *x) {
  for (int i = 1; i < n; i++)
    x[i] += x[i - 1];
}
