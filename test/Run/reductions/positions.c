// Values that one iteration decides, and counters that cross a nest.
// RUN: %check-run %s
// must: cpu gpu acc
#include "case.h"
#include <math.h>
int first_largest(int n, const double *a, double *value);
int last_smallest(int n, int m, const int *a, int *column);
double last_positive(int n, const double *a);
int rectangle(int n, int m, double *out);
int triangle(int n, double *out);
int improvements(int n, const int *a);

#ifndef DRIVER
int first_largest(int n, const double *a, double *value) {
  double best = *value;
  int where = -1;
  for (int i = n - 1; i >= 0; i--) // parallel
    if (fabs(a[i]) > best) {
      best = fabs(a[i]);
      where = i;
    }
  *value = best;
  return where;
}

int last_smallest(int n, int m, const int *a, int *column) {
  int best = 3, row = -1, at = -1;
  for (int i = 0; i < n; i++) // parallel
    for (int j = 0; j < m; j++)
      if (best >= a[i * m + j])
        best = a[i * m + j], row = i, at = j;
  *column = at;
  return row;
}

double last_positive(int n, const double *a) {
  double last = -1;
  for (const double *p = a; p < a + n; p++) // parallel
    if (*p > 60)
      last = *p;
  return last;
}

int rectangle(int n, int m, double *out) {
  int k = 2;
  for (int i = 0; i < n; i++) { // parallel
    for (int j = 0; j < m; j++)
      out[k++] = i - j;
    out[k++] = i;
  }
  return k;
}

int triangle(int n, double *out) {
  int k = 0;
  for (int i = 0; i < n; i++) // parallel
    for (int j = i; j < n; j++)
      out[k++] += i * j;
  return k;
}

int improvements(int n, const int *a) {
  int best = 999, count = 0, where = 0;
  for (int i = 0; i < n; i++) // sequential: carried-scalar
    if (a[i] < best)
      best = a[i], where = i, count++;
  return count + where;
}
#else
int main(void) {
  double *a = doubles(3000, 1), value = 0;
  int *b = ints(3000, 2, 50), column;
  a[40] = a[2000] = -500, a[41] = a[2999] = NAN;
  int where = first_largest(3000, a, &value);
  printf("%d %d\n", where, first_largest(3000, a, &value));
  where = last_smallest(50, 60, b, &column);
  printf("%d %d %d\n", where, column, last_smallest(0, 0, NULL, b));
  printf("%a %a\n", last_positive(3000, a), last_positive(1, a + 40));
  printf("%d\n", rectangle(40, 50, a));
  printf("%d\n", rectangle(40, -2, a));
  printf("%d %d\n", triangle(76, a), improvements(3000, b));
  SHOW(a, 2900);
}
#endif
