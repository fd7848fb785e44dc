// Recursions whose calls write ranges of their own.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
#include <stdlib.h>
#include <string.h>
void sort_open(int *a, int *tmp, int lo, int hi), sort_closed(int a[], int l, int r), sort_count(int *a, int *tmp, size_t n);
void quick(int *a, int lo, int hi), reverse_halves(int *first, int *last), sort_global(int lo, int hi);
void spread(double *out, const double *in, int n, int stride), quarters(double *a, int n);
void rows(double *a, int lo, int hi, int width), both_ends(double *w, int n, int a, int b), count_into(int n, long *result);
extern int keys[], spare[];

#ifndef DRIVER
static void merge(int *a, int *tmp, int lo, int mid, int hi) {
  int i = lo, j = mid, k = lo;
  while (i < mid && j < hi)
    tmp[k++] = a[i] <= a[j] ? a[i++] : a[j++];
  while (i < mid)
    tmp[k++] = a[i++];
  while (j < hi)
    tmp[k++] = a[j++];
  for (k = lo; k < hi; k++) // sequential: runs-as-tasks
    a[k] = tmp[k];
}

void sort_open(int *a, int *tmp, int lo, int hi) { // tasks parallel
  if (hi - lo < 2)
    return;
  int mid = lo + (hi - lo) / 2;
  sort_open(a, tmp, lo, mid);
  sort_open(a, tmp, mid, hi);
  merge(a, tmp, lo, mid, hi);
}

static void merge_copies(int a[], int l, int m, int r) {
  int n1 = m - l + 1, n2 = r - m;
  int *left = malloc(n1 * sizeof(int)), *right = malloc(n2 * sizeof(int));
  for (int i = 0; i < n1; i++) left[i] = a[l + i];
  for (int j = 0; j < n2; j++) right[j] = a[m + 1 + j];
  int i = 0, j = 0, k = l;
  while (i < n1 && j < n2) {
    if (left[i] <= right[j]) { a[k] = left[i]; i++; }
    else { a[k] = right[j]; j++; }
    k++;
  }
  while (i < n1) a[k++] = left[i++];
  while (j < n2) a[k++] = right[j++];
  free(left);
  free(right);
}

void sort_closed(int a[], int l, int r) { // tasks parallel
  if (l < r) {
    int m = (l + r) / 2;
    sort_closed(a, l, m);
    sort_closed(a, m + 1, r);
    merge_copies(a, l, m, r);
  }
}

void sort_count(int *a, int *tmp, size_t n) { // tasks parallel
  if (n < 2)
    return;
  size_t half = n / 2, i = 0, j = half;
  sort_count(a, tmp, half);
  sort_count(a + half, tmp + half, n - half);
  for (size_t k = 0; k < n; k++)
    if (j == n || (i < half && a[i] <= a[j]))
      tmp[k] = a[i++];
    else
      tmp[k] = a[j++];
  memcpy(a, tmp, n * sizeof *a);
}

int keys[40000], spare[40000];
void sort_global(int lo, int hi) { // tasks parallel
  if (lo + 1 >= hi)
    return;
  int mid = (lo + hi) / 2;
  sort_global(lo, mid);
  sort_global(mid, hi);
  merge(keys, spare, lo, mid, hi);
}

static void swap(int *x, int *y) { int t = *x; *x = *y; *y = t; }
static int partition(int *a, int lo, int hi) {
  int pivot = a[hi], i = lo - 1;
  for (int j = lo; j < hi; j++)
    if (a[j] < pivot) {
      i++;
      swap(&a[i], &a[j]);
    }
  swap(&a[i + 1], &a[hi]);
  return i + 1;
}

void quick(int *a, int lo, int hi) { // tasks parallel
  if (lo >= hi)
    return;
  int p = partition(a, lo, hi);
  if (lo < p) quick(a, lo, p - 1);
  if (p < hi) quick(a, p + 1, hi);
}

void reverse_halves(int *first, int *last) { // tasks parallel
  if (last - first < 2)
    return;
  int *middle = first + (last - first) / 2;
  swap(first, last - 1);
  reverse_halves(first, middle);
  reverse_halves(middle, last);
}

void spread(double *out, const double *in, int n, int stride) { // tasks parallel
  if (n == 1) {
    out[0] = in[0];
    return;
  }
  spread(out, in, n / 2, 2 * stride);
  spread(out + n / 2, in + stride, n / 2, 2 * stride);
  for (int k = 0; k < n / 2; k++) {
    double t = out[k + n / 2];
    out[k + n / 2] = out[k] - t;
    out[k] += t;
  }
}

void quarters(double *a, int n) { // tasks parallel
  int part = n / 4;
  if (n >= 4)
    for (int k = 0; k < 4; k++)
      quarters(a + k * part, part);
  for (int i = 1; i < n; i++)
    a[i] += 0.25 * a[i - 1];
}

void rows(double *a, int lo, int hi, int width) { // tasks parallel
  if (hi - lo == 1)
    for (int j = 1; j < width; j++)
      a[lo * width + j] += a[lo * width + j - 1];
  if (hi - lo < 2)
    return;
  rows(a, lo, (lo + hi) / 2, width);
  rows(a, (lo + hi) / 2, hi, width);
}

// The two ends meet when b passes n / 2.
void both_ends(double *w, int n, int a, int b) { // tasks parallel
  if (b - a < 8) {
    for (int k = a; k <= b; k++) {
      w[k] += k;
      w[n - k] *= 0.5;
    }
  } else {
    int middle = (a + b) / 2;
    both_ends(w, n, a, middle);
    both_ends(w, n, middle + 1, b);
  }
}

void count_into(int n, long *result) { // tasks parallel
  long x = 1, y = 0;
  if (n >= 2) {
    count_into(n - 1, &x);
    count_into(n - 2, &y);
  }
  *result = x + y;
}
#else
int main(void) {
  for (int n = 1; n <= 40000; n *= 200) {
    int *a = ints(n, 1, 1 << 20), *tmp = ints(n, 2, 9);
    sort_open(a, tmp, 0, n), SHOW(a, n), SHOW(tmp, n);
    // The work array overlaps the keys.
    a = ints(n + n / 3, 3, 1000);
    sort_open(a, a + n / 3, 0, n), SHOW(a, n + n / 3);
    a = ints(n, 4, 1000);
    sort_open(a + n, tmp + n, -n, 0), SHOW(a, n);
    a = ints(n, 5, 1000), sort_closed(a, 0, n - 1), SHOW(a, n);
    a = ints(n, 6, 1000), sort_count(a, tmp, n), SHOW(a, n);
    a = ints(n, 7, 1 << 20), quick(a, 0, n - 1), SHOW(a, n);
    reverse_halves(a, a + n), SHOW(a, n);
    memcpy(keys, a, n * sizeof *a), sort_global(0, n), SHOW(keys, n);
    double *w = doubles(n + 1, 8);
    quarters(w, n), SHOW(w, n);
    both_ends(w, n, 0, n / 2), both_ends(w, n, 0, n), SHOW(w, n + 1);
    rows(w, 0, n / 100, 100), SHOW(w, n);
  }
  double *in = doubles(1 << 16, 9), *out = doubles(1 << 15, 10);
  spread(out, in, 1 << 15, 2), SHOW(out, 1 << 15);
  spread(out, in + 65535, 1 << 15, -1), SHOW(out, 1 << 15);
  spread(in + 100, in, 1 << 15, 1), SHOW(in, 1 << 16);
  long count;
  count_into(25, &count);
  printf("%ld\n", count);
}
#endif
