void step(int n, double *a) {
  for (int i = 1; i < n; i++)
    a[i] = a[i - BACK] + 1;
}
