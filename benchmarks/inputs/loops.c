// The function that annotate-time multiplies: either all of it, or only the
// lines between the two marks.

void kernel(int n, int m, double *x, double *y, double (*a)[512], double *b,
            const int *keys, long *total) {
  // Begin loops.
  for (int i = 0; i < n; i++)
    y[i] = 2.5 * x[i] + y[i];
  for (int i = 1; i < n; i++)
    x[i] -= 0.5 * x[i - 1];
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < m - 1; j++)
      b[i * m + j] = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = 0; k < m; k++)
        sum += b[i * m + k] * b[k * m + j];
      a[i][j] = sum;
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i][j] = a[j][i];
  for (int i = n - 1; i >= 0; i -= 2)
    if (keys[i] > 0)
      *total += keys[i];
  // End loops.
}
