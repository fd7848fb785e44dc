// Integers add up to the same sum in any order.
int count_above(int n, const float *x, float limit) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > limit)
      count++;
  return count;
}

// Another order would change the last bits.
// Tick "Reorder sums" to allow that.
double dot(int n, const double *x, const double *y) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i];
  return sum;
}
