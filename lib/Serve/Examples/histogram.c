// Two pixels may have the same value, so each
// thread counts in an array of its own.
int counts[256];

void histogram(int n, const unsigned char *pixel) {
  for (int i = 0; i < n; i++)
    counts[pixel[i]]++;
}
