// Histograms, and accumulators that are not variables.
// RUN: %check-run %s
// must: cpu simd gpu acc
#include "case.h"
struct stats {
  long total;
  int largest, count;
};
extern int wide[100000];
void members(int n, const int *a, struct stats *s);
void pointer(int n, const int *a, int *sum, int *negatives);
void histograms(int n, const int *key, int *counts);
void columns(int n, const int (*a)[8], int *out);
void frozen(int n, const int *a, struct stats *s);

#ifndef DRIVER
void members(int n, const int *a, struct stats *s) {
  for (int i = 0; i < n; i++) { // parallel
    s->total += a[i];
    if (a[i] > s->largest)
      s->largest = a[i];
  }
}

void pointer(int n, const int *a, int *sum, int *negatives) {
  for (int i = 0; i < n; i++) // parallel
    *sum += a[i];
  for (int i = 0; i < n; i++) // parallel
    if (a[i] < 0)
      ++*negatives;
}

int wide[100000];
void histograms(int n, const int *key, int *counts) {
  for (int i = 0; i < n; i++) // parallel
    counts[key[i]] += i;
  for (int i = 0; i < n; i++) // parallel
    wide[key[i] * 700] ^= i;
  for (int i = 0; i < n; i++) // sequential: unknown-subscript
    wide[key[i] / 2 * key[i] % 77] += wide[key[i]] & 1;
}

void columns(int n, const int (*a)[8], int *out) {
  int largest[8] = {0};
  for (int i = 0; i < n; i++) // parallel
    for (int j = 0; j < 8; j++)
      if (a[i][j] > largest[j])
        largest[j] = a[i][j];
  for (int j = 0; j < 8; j++)
    out[j] = largest[j];
}

void frozen(int n, const int *a, struct stats *s) {
  for (int i = 0; i < n; i++) // parallel
    if (a[i] > s->largest)
      s->count++;
}
#else
int main(void) {
  int *a = ints(4000, 1, 100), *counts = ints(100, 2, 5), sum = 7;
  struct stats s = {5, 3, 0};
  static const struct stats constant = {0, 1000, 0};
  members(4000, a, &s);
  members(0, NULL, NULL);
  pointer(4000, a, &sum, NULL);
  histograms(4000, a, counts);
  columns(500, (const int(*)[8])a, counts);
  frozen(4000, a, (struct stats *)&constant);
  pointer(100, counts, counts + 50, counts + 2);
  printf("%ld %d %d\n", s.total, s.largest, sum);
  SHOW(counts, 100), SHOW(wide, 100000);
}
#endif
