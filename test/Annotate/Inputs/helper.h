static inline void from_header(int n, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
