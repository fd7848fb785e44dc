#include <stdio.h>

// Parallel only for some distances.
void shift(int n, int distance, double *a) {
  for (int i = 0; i < n; i++)
    a[i + distance] = 2 * a[i];
}

// It may end early.
int find(int n, const int *keys, int key) {
  for (int i = 0; i < n; i++)
    if (keys[i] == key)
      return i;
  return -1;
}

// The lines must come out in order.
void show(int n, const double *a) {
  for (int i = 0; i < n; i++)
    printf("%g\n", a[i]);
}
