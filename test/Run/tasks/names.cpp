// The added code must mean the same variables, types and overloads as the original.
// RUN: %check-run --targets=cpu %s
// must: cpu
#include "case.h"
#include <algorithm>
#include <vector>
struct Left;
struct Right;
struct Node {
  int value;
  Left *left;
  Right *right;
};
struct Left : Node {};
struct Right : Node {};
struct Solver {
  int length = 100000;
  void run(double *a, double *b);
};
long overloaded(int n), sum(const Node *node);
void larger_end(int *a, int n), sort_new(int *a, int lo, int hi), sort_vector(std::vector<int> &a, int lo, int hi);

#ifndef DRIVER
int length = 200000;
static void fill(double *p, double value) {
  for (int i = 1; i < length; i++)
    p[i] = p[i - 1] * 0.5 + value;
}

// The member hides the callee's variable.
void Solver::run(double *a, double *b) {
  fill(a, 1); // tasks parallel
  fill(b, 2);
}

static long pass(long &&x) { return x; }
static long pass(const long &x) { return x + 1; }
long overloaded(int n) { // tasks parallel
  return n < 2 ? n : pass(overloaded(n - 1)) + pass(overloaded(n - 2));
}

long sum(const Node *node) { // tasks parallel
  return node ? sum(node->left) + sum(node->right) + node->value : 0;
}

// The reference is to an element that the first call writes.
void larger_end(int *a, int n) { // tasks sequential: unsupported-code
  if (n < 2) {
    a[0] += 5;
    return;
  }
  const int &end = std::max(a[0], a[n / 2 - 1]);
  larger_end(a, n / 2);
  int seen = end;
  larger_end(a + n / 2, n - n / 2);
  a[0] += seen % 1000;
}

void sort_new(int *a, int lo, int hi) { // tasks parallel
  if (hi - lo < 2)
    return;
  int mid = (lo + hi) / 2, i = lo, j = mid;
  sort_new(a, lo, mid);
  sort_new(a, mid, hi);
  int *merged = new int[hi - lo];
  for (int k = 0; k < hi - lo; k++)
    merged[k] = j >= hi || (i < mid && a[i] <= a[j]) ? a[i++] : a[j++];
  for (int k = lo; k < hi; k++)
    a[k] = merged[k - lo];
  delete[] merged;
}

void sort_vector(std::vector<int> &a, int lo, int hi) { // tasks parallel
  if (hi - lo < 2)
    return;
  int mid = (lo + hi) / 2, i = lo, j = mid;
  sort_vector(a, lo, mid);
  sort_vector(a, mid, hi);
  std::vector<int> merged;
  while (i < mid && j < hi)
    merged.push_back(a[i] <= a[j] ? a[i++] : a[j++]);
  while (i < mid)
    merged.push_back(a[i++]);
  for (int k = lo; k < j; k++)
    a[k] = merged[k - lo];
}
#else
int main() {
  int n = 40000, *a = ints(n, 1, 1 << 20);
  double *x = doubles(400000, 2);
  Solver().run(x, x + 100000), Solver().run(x, x + 200000), SHOW(x, 400000);
  Left leaf{{2, nullptr, nullptr}};
  Node root{1, &leaf, nullptr};
  printf("%ld %ld\n", overloaded(25), sum(&root));
  larger_end(a, n), SHOW(a, n);
  std::vector<int> keys(a, a + n);
  sort_new(a, 0, n), sort_vector(keys, 0, n), SHOW(a, n), SHOW(keys.data(), n);
}
#endif
